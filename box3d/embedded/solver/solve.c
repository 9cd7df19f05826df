#include "embedded/solver/bodies.h"
#include "embedded/solver/contacts.h"
#include "embedded/solver/joints.h"
#include "embedded/solver/plan.h"

// A limit is a spring on the light turning inertia of a limb, so it needs to be stiffer than the anchor.
#define LIMIT_TO_JOINT_HERTZ 1.15f

// Welds and sliders carry bending, which adds up along a beam. Heavy damping keeps so stiff a beam from ringing.
#define WELD_TO_JOINT_HERTZ 2.0f
#define WELD_DAMPING_RATIO 15.0f

// Stiffness as a share of the substep rate. Much stiffer joints keep ragdolls from coming to rest.
#define MAX_JOINT_STIFFNESS 0.25f

// Softer contacts let a tall wall buckle under its own weight. Stiffer or more damped ones are more than one pass
// can converge, and keep a stack swaying or a light body buzzing on the ground.
#define CONTACT_STIFFNESS 0.25f
#define GROUND_CONTACT_STIFFNESS 0.5f
#define MAX_CONTACT_HERTZ 120.0f
#define CONTACT_DAMPING_RATIO 1.5f
#define GROUND_DAMPING_RATIO 10.0f

static float atMost(float value, float limit) {
  return value < limit ? value : limit;
}

// Catto, "Soft Constraints: Reinventing the Spring". Zero hertz gives a rigid constraint that leaves drift alone.
static Softness makeSoftness(float hertz, float dampingRatio, float h) {
  if (hertz == 0.0f) return (Softness){0.0f, 1.0f};
  float omega = 2.0f * TB_PI * hertz;
  float drag = 2.0f * dampingRatio + h * omega;
  float stiffness = h * omega * drag;
  return (Softness){omega / drag, stiffness / (1.0f + stiffness)};
}

static Step makeStep(const tbWorldSettings* settings) {
  float h = settings->timeStep / (float)settings->substepCount;
  float rate = 1.0f / h;
  float jointHertz = atMost(settings->jointHertz, MAX_JOINT_STIFFNESS * rate);
  return (Step){
      .settings = settings,
      .h = h,
      .inverseH = rate,
      .joint = makeSoftness(jointHertz, settings->jointDampingRatio, h),
      .weld = makeSoftness(atMost(WELD_TO_JOINT_HERTZ * jointHertz, MAX_JOINT_STIFFNESS * rate), WELD_DAMPING_RATIO, h),
      .limit = makeSoftness(LIMIT_TO_JOINT_HERTZ * jointHertz, settings->jointDampingRatio, h),
      .contact = makeSoftness(atMost(CONTACT_STIFFNESS * rate, MAX_CONTACT_HERTZ), CONTACT_DAMPING_RATIO, h),
      .groundContact =
          makeSoftness(atMost(GROUND_CONTACT_STIFFNESS * rate, MAX_CONTACT_HERTZ), GROUND_DAMPING_RATIO, h),
  };
}

// What one share of the work writes in its empty lanes.
typedef struct Share {
  _Alignas(64) tbSolverBody ground;
  union {
    tbBodyMotion body;
    tbManifold manifold;
    tbJointMotion joint;
  } sink;
  Step step;
} Share;

typedef enum Stage {
  LOAD_BODIES,
  LOAD_CONTACTS,
  LOAD_JOINTS,
  INTEGRATE_VELOCITIES,
  WARM_START_CONTACTS,
  WARM_START_JOINTS,
  HOLD_LOCKS,
  SOLVE_CONTACTS,
  SOLVE_JOINTS,
  SOLVE_LIMB_CONTACTS,
  INTEGRATE_POSITIONS,
  RELAX_CONTACTS,
  RELAX_JOINTS,
  BOUNCE_CONTACTS,
  STORE_CONTACTS,
  STORE_JOINTS,
  STORE_BODIES,
} Stage;

typedef struct Solver {
  const tbBatch* batch;
  tbThreadPool* pool;
  Share* shares;
  BodyBlock* bodies;
  ContactBlock* contacts;
  JointBlock* joints;
  Stage stage;
  const tbSpan* round;
} Solver;

static void load(const Solver* s, const Step* step, tbSpan span) {
  const tbBatch* batch = s->batch;
  if (s->stage == LOAD_CONTACTS) {
    tbLoadContacts(step, s->contacts + span.firstBlock, batch->contacts.items + span.firstItem, span.itemCount);
  } else if (s->stage == LOAD_JOINTS) {
    tbLoadJoints(step, s->joints + span.firstBlock, batch->joints.items + span.firstItem, span.itemCount);
  } else {
    Step fromFirst = *step;
    fromFirst.bodies += span.firstItem;
    tbLoadBodies(&fromFirst, s->bodies + span.firstBlock, batch->bodies.items + span.firstItem, span.itemCount);
  }
}

static void runShare(void* context, int share, int thread) {
  (void)thread;
  const Solver* s = context;
  const Step* step = &s->shares[share].step;
  int first = s->round[share].firstBlock, count = s->round[share].blockCount;
  // clang-format off
  switch (s->stage) {
    case INTEGRATE_VELOCITIES: tbIntegrateVelocities(s->bodies + first, count); break;
    case WARM_START_CONTACTS:  tbWarmStartContacts(s->contacts + first, count); break;
    case WARM_START_JOINTS:    tbWarmStartJoints(s->joints + first, count); break;
    case HOLD_LOCKS:           tbHoldLocks(s->bodies + first, count); break;
    case SOLVE_CONTACTS:       tbSolveContacts(step, s->contacts + first, count); break;
    case SOLVE_JOINTS:         tbSolveJoints(step, s->joints + first, count); break;
    case SOLVE_LIMB_CONTACTS:  tbSolveLimbContacts(step, s->contacts + first, count); break;
    case INTEGRATE_POSITIONS:  tbIntegratePositions(step, s->bodies + first, count); break;
    case RELAX_CONTACTS:       tbRelaxContacts(step, s->contacts + first, count); break;
    case RELAX_JOINTS:         tbRelaxJoints(step, s->joints + first, count); break;
    case BOUNCE_CONTACTS:      tbBounceContacts(step, s->contacts + first, count); break;
    case STORE_CONTACTS:       tbStoreContacts(s->contacts + first, count); break;
    case STORE_JOINTS:         tbStoreJoints(step, s->joints + first, count); break;
    case STORE_BODIES:         tbStoreBodies(step, s->bodies + first, count); break;
    default:                   load(s, step, s->round[share]);
  }
  // clang-format on
}

static void run(Solver* solver, Stage stage, const Plan* plan) {
  solver->stage = stage;
  for (int round = 0; round < plan->roundCount; round++) {
    solver->round = spansOfRound(plan, round);
    tbRunTasks(solver->pool, sharesOfRound(plan, round), runShare, solver);
  }
}

static void runStages(Solver* solver, const Plan* bodies, const Plan* contacts, const Plan* joints) {
  run(solver, LOAD_BODIES, bodies);
  run(solver, LOAD_CONTACTS, contacts);
  run(solver, LOAD_JOINTS, joints);
  for (int substep = 0; substep < solver->batch->settings.substepCount; substep++) {
    run(solver, INTEGRATE_VELOCITIES, bodies);
    run(solver, WARM_START_CONTACTS, contacts);
    run(solver, WARM_START_JOINTS, joints);
    if (solver->batch->hasLocks) run(solver, HOLD_LOCKS, bodies);
    run(solver, SOLVE_CONTACTS, contacts);
    run(solver, SOLVE_JOINTS, joints);
    // Joints drag limbs into the ground, and whatever is solved last holds best.
    if (solver->batch->hasLimbContacts) run(solver, SOLVE_LIMB_CONTACTS, contacts);
    run(solver, INTEGRATE_POSITIONS, bodies);
    run(solver, RELAX_CONTACTS, contacts);
    run(solver, RELAX_JOINTS, joints);
  }
  run(solver, BOUNCE_CONTACTS, contacts);
  run(solver, STORE_CONTACTS, contacts);
  run(solver, STORE_JOINTS, joints);
  run(solver, STORE_BODIES, bodies);
}

static void* carve(char** memory, int count, size_t itemSize) {
  *memory += (size_t)count * itemSize;
  return *memory - (size_t)count * itemSize;
}

void TB_WIDE(tbSolveBatch)(tbBatch* batch, tbThreadPool* pool) {
  // Spare lanes get copies of the ground, so that no two threads write one.
  while (batch->bodies.count % TB_LANES != 0) {
    tbBatchBody ground = batch->bodies.items[TB_GROUND_SLOT];
    *tbAppend(batch->bodies) = ground;
  }
  int shareCount = tbThreadCount(pool);
  batch->spans.count = 0;
  Plan bodies = planBodies(&batch->spans, batch->bodies.count, shareCount);
  Plan contacts = planConstraints(&batch->spans, &batch->contacts, shareCount);
  Plan joints = planConstraints(&batch->spans, &batch->joints, shareCount);

  size_t size = (size_t)shareCount * sizeof(Share) + (size_t)batch->bodies.count * sizeof(tbSolverBody) +
                (size_t)bodies.blockCount * sizeof(BodyBlock) + (size_t)contacts.blockCount * sizeof(ContactBlock) +
                (size_t)joints.blockCount * sizeof(JointBlock);
  char* memory = tbReserveBytes(&batch->solverMemory, size);
  Solver solver = {.batch = batch, .pool = pool, .shares = carve(&memory, shareCount, sizeof(Share))};
  Step step = makeStep(&batch->settings);
  step.bodies = carve(&memory, batch->bodies.count, sizeof(tbSolverBody));
  solver.bodies = carve(&memory, bodies.blockCount, sizeof(BodyBlock));
  solver.contacts = carve(&memory, contacts.blockCount, sizeof(ContactBlock));
  solver.joints = carve(&memory, joints.blockCount, sizeof(JointBlock));
  for (Share* share = solver.shares; share < solver.shares + shareCount; share++) {
    share->ground = (tbSolverBody){.rotation.w = 1.0f};
    share->step = step;
    share->step.ground = &share->ground;
    share->step.sink = &share->sink;
  }
  runStages(&solver, &bodies, &contacts, &joints);
}
