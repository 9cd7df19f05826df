import type { Command } from 'commander';
import { chooseEngine } from '../../binding/choose-engine';
import { NativeBox3D } from '../../binding/native-box3d';
import { packageVersion } from '../base/package-info';
import { jsonOption } from './options';
import { EXIT, formatTable, printJson } from './output';

const TITLES: Readonly<Record<string, string>> = { embedded: 'the embedded engine', box3d: 'official Box3D' };

function doctor({ json }: { json?: boolean }): void {
  const reason = NativeBox3D.unavailableReason();
  const choice = reason === null ? chooseEngine({}) : null;
  const report = {
    version: packageVersion(),
    node: process.versions.node,
    platform: `${process.platform}-${process.arch}`,
    available: reason === null,
    reason,
    engine: choice?.engine.name ?? null,
    engines: NativeBox3D.engines(),
    simd: choice?.simd ?? null,
    simdLevels: NativeBox3D.simdLevels(),
  };
  if (reason !== null) process.exitCode = EXIT.noPhysics;
  if (json) {
    printJson(report);
    return;
  }

  console.log(`tumblebone ${report.version} on Node ${report.node}, ${report.platform}`);
  if (reason !== null) {
    console.log(`Physics is off. ${reason}`);
    return;
  }
  const rows = report.engines.map(({ name, version }) => [
    name,
    `${TITLES[name]} ${version}`,
    name === report.engine ? '(default)' : '',
  ]);
  console.log(`Physics is on: the native addon loaded.\nEngines:\n${formatTable(rows)}`);
  console.log(`SIMD in the embedded engine: ${report.simd} (this processor runs ${report.simdLevels.join(' and ')})`);
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('show the addon, its engines and the SIMD level, or why physics is off')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone doctor --json')
    .action(doctor);
}
