export const STYLE = `
:root { color-scheme: light; accent-color: #2563c9; color: #1f2633; font: 14px/1.4 system-ui, sans-serif; }
body { display: grid; grid-template: "nav main" minmax(0, 1fr) "nav footer" auto / 260px minmax(0, 1fr); height: 100dvh; margin: 0; }
:focus-visible { outline: 2px solid #2563c9; outline-offset: 2px; }
button, select { color: inherit; font: inherit; }

nav { grid-area: nav; display: flex; flex-direction: column; gap: 8px; min-height: 0; padding: 16px; border-right: 1px solid #d9dee6; }
h1 { margin: 0; overflow: hidden; font-size: 17px; text-overflow: ellipsis; white-space: nowrap; flex: none; }
#count, dl { color: #58627a; font-size: 12px; }
#takes { flex: 1; width: 100%; min-height: 0; overflow-y: auto; border: 0; border-radius: 6px; }
#takes option { padding: 6px 10px; overflow: hidden; border-radius: 6px; text-overflow: ellipsis; cursor: pointer; }
#takes option:hover { background: #eef1f6; }
#takes option:checked { background: linear-gradient(#2563c9, #2563c9); color: #fff; -webkit-text-fill-color: #fff; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 5px 10px; margin: 0; padding-top: 12px; border-top: 1px solid #d9dee6; }
dd { margin: 0; }
kbd { padding: 0 4px; border: 1px solid #c9d0db; border-radius: 4px; font: inherit; }

main { grid-area: main; position: relative; background: #f3f5f8; }
canvas { position: absolute; width: 100%; height: 100%; cursor: grab; }
main p { position: absolute; inset: 45% 20px auto; margin: 0; text-align: center; pointer-events: none; }
noscript p { top: 50%; }

footer { grid-area: footer; display: flex; flex-wrap: wrap; gap: 10px 16px; align-items: center; padding: 12px 16px; border-top: 1px solid #d9dee6; }
#play { width: 76px; padding: 7px 0; border: 0; border-radius: 6px; background: #2563c9; color: #fff; font-weight: 600; cursor: pointer; }
#play:disabled { background: #aab3c2; cursor: default; }
#scrub { flex: 1 1 160px; }
#time { font-variant-numeric: tabular-nums; }
#speed { padding: 5px; border: 1px solid #c9d0db; border-radius: 6px; background: none; }
label:has(:disabled) { opacity: 0.5; }

@media (max-width: 700px) {
  body { grid-template: "main" minmax(0, 1fr) "footer" auto "nav" 30% / minmax(0, 1fr); }
  nav { border: 0; border-top: 1px solid #d9dee6; }
  dl { display: none; }
}
`;
