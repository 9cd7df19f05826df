// Engines, worlds and stepping.
#pragma once

#include "api/types.h"

#define TB_MAX_THREADS 64

typedef struct tbEngine tbEngine;

typedef enum tbCapability {
  tb_wideCones = 1 << 0,         // swing limits past 90 degrees
  tb_infinitePlanes = 1 << 1,    // a plane has no edge and no underside
  tb_angularSpeedLimit = 1 << 2, // tbWorldSettings.maxAngularSpeed acts
  tb_unlimitedWorlds = 1 << 3,   // more than 128 worlds in a process
  tb_selectableSimd = 1 << 4,    // a world can choose its SIMD level
  tb_ellipticalCones = 1 << 5,   // a cone's two swing limits can differ
  tb_exactRestore = 1 << 6,      // a restored world goes on bit for bit
  tb_hiddenSeams = 1 << 7,       // bodies do not feel where separate static shapes lie flush
  tb_trueSprings = 1 << 8,       // a spring has its frequency about any pivot, and the step adds no damping
  tb_steadyJoints = 1 << 9,      // long arms, fast spins and light bodies with many joints hold together
  tb_wakefulMotors = 1 << 10,    // a motor slower than the sleep speed keeps its bodies awake
  tb_wholeStepLoads = 1 << 11,   // a joint's load is its mean over the step, so it misses no blow
  tb_exactLocks = 1 << 12,       // contacts and torques meet the true mass of a body with locked axes
  tb_roundCylinders = 1 << 13,   // a regular prism of 32 sides rolls and collides as a true cylinder
  tb_exactContacts = 1 << 14,    // an overlap is undone by the shortest way, however sharp the shapes
  tb_sixAxisJoints = 1 << 15,    // a six-axis joint is not replaced by the nearest joint of another type
} tbCapability;

typedef struct tbEngineInfo {
  const char* name;
  int version[3];
  uint32_t capabilities;
} tbEngineInfo;

// The engines built in, the default first. NULL past the last.
const tbEngine* tbGetEngine(int index);
tbEngineInfo tbEngine_GetInfo(const tbEngine* engine);

// The embedded engine's SIMD levels that this processor runs, the widest first. NULL past the last.
const char* tbGetSimdLevel(int index);

// What every engine holds on the heap, in all threads of the process.
size_t tbGetAllocatedBytes(void);

typedef struct tbWorld tbWorld;

typedef struct tbWorldSettings {
  tbVec3 gravity; // m/s^2
  float timeStep; // seconds
  int substepCount;
  // Of the spring that holds a rigid joint together. Zero hertz leaves its drift uncorrected.
  float jointHertz;
  float jointDampingRatio;
  float maxLinearSpeed;       // m/s, as are the thresholds below
  float maxAngularSpeed;      // rad/s
  float restitutionThreshold; // slower impacts do not bounce
  // A body is still below sleepLinearSpeed + sleepAngularSpeed x its bounding radius.
  float sleepLinearSpeed;
  float sleepAngularSpeed;
  bool enableSleep;
  bool enableContinuous;
  bool enableContactEvents; // begin, end and hit; sensors and broken joints always report
  float hitSpeed;           // slower impacts are not hits
  int historyLength;        // how many past ticks queries can look at
  int threadCount;          // 1 to TB_MAX_THREADS; results do not depend on it
} tbWorldSettings;

// simdLevel indexes tbGetSimdLevel. Returns NULL when the engine has no room for another world.
tbWorld* tbCreateWorld(const tbEngine* engine, int simdLevel, const tbWorldSettings* settings);
// Destroys its bodies and joints too.
void tbDestroyWorld(tbWorld* world);
void tbWorld_SetSettings(tbWorld* world, const tbWorldSettings* settings);
int tbWorld_GetAwakeDynamicCount(const tbWorld* world);
// The number of steps taken.
int64_t tbWorld_GetTick(const tbWorld* world);

// The memory and the threads that a step needs only while it runs, so that many worlds can share them.
typedef struct tbWorkspace tbWorkspace;

tbWorkspace* tbCreateWorkspace(void);
// It only ever grows, until this frees it and joins its threads.
void tbDestroyWorkspace(tbWorkspace* workspace);

// Advances each of several distinct worlds by its own time step, on as many threads as any of them asks for.
// Neighbours in the list with equal settings share SIMD lanes; the bits of a world's result do not depend on its
// company.
void tbStepWorlds(tbWorkspace* workspace, tbWorld* const* worlds, int count);
