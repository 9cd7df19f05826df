#include "embedded/solver/bodies.h"
#include "embedded/solver/contacts.h"
#include "embedded/solver/joints.h"

// A limit is a spring on the light turning inertia of a limb, so it needs to be stiffer than the anchor.
#define LIMIT_TO_JOINT_HERTZ 1.15f

// Stiffness as a share of the substep rate. Much stiffer joints keep ragdolls from coming to rest.
#define MAX_JOINT_STIFFNESS 0.25f

// Stiffer contacts keep a stack swaying, or a light body buzzing on the ground.
#define CONTACT_STIFFNESS 0.15f
#define GROUND_CONTACT_STIFFNESS 0.5f
#define MAX_CONTACT_HERTZ 120.0f
#define CONTACT_DAMPING_RATIO 5.0f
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
      .limit = makeSoftness(LIMIT_TO_JOINT_HERTZ * jointHertz, settings->jointDampingRatio, h),
      .contact = makeSoftness(atMost(CONTACT_STIFFNESS * rate, MAX_CONTACT_HERTZ), CONTACT_DAMPING_RATIO, h),
      .groundContact =
          makeSoftness(atMost(GROUND_CONTACT_STIFFNESS * rate, MAX_CONTACT_HERTZ), GROUND_DAMPING_RATIO, h),
  };
}

static int countBlocks(const tbConstraintArray* constraints) {
  int blocks = 0;
  for (int first = 0; first < constraints->count; blocks++) {
    first += blockLength(constraints->items + first, constraints->count - first);
  }
  return blocks;
}

void TB_WIDE(tbSolveBatch)(tbBatch* batch) {
  int bodyBlockCount = (batch->bodies.count + TB_LANES - 1) / TB_LANES;
  int contactBlockCount = countBlocks(&batch->contacts);
  int jointBlockCount = countBlocks(&batch->joints);

  Step step = makeStep(&batch->settings);
  step.bodies = tbReserveBytes(&batch->solverMemory, (size_t)batch->bodies.count * sizeof(tbSolverBody) +
                                                         (size_t)bodyBlockCount * sizeof(BodyBlock) +
                                                         (size_t)contactBlockCount * sizeof(ContactBlock) +
                                                         (size_t)jointBlockCount * sizeof(JointBlock));
  BodyBlock* bodies = (BodyBlock*)(step.bodies + batch->bodies.count);
  ContactBlock* contacts = (ContactBlock*)(bodies + bodyBlockCount);
  JointBlock* joints = (JointBlock*)(contacts + contactBlockCount);

  union {
    tbBodyMotion body;
    tbManifold manifold;
    tbJointMotion joint;
  } sink;
  step.sink = &sink;
  step.ground = &step.bodies[TB_GROUND_SLOT];

  tbLoadBodies(&step, bodies, batch->bodies.items, batch->bodies.count);
  tbLoadContacts(&step, contacts, batch->contacts.items, batch->contacts.count);
  tbLoadJoints(&step, joints, batch->joints.items, batch->joints.count);

  for (int substep = 0; substep < batch->settings.substepCount; substep++) {
    tbIntegrateVelocities(bodies, bodyBlockCount);
    tbWarmStartContacts(contacts, contactBlockCount);
    tbWarmStartJoints(joints, jointBlockCount);
    tbSolveContacts(&step, contacts, contactBlockCount);
    tbSolveJoints(&step, joints, jointBlockCount);
    // Joints drag limbs into the ground, and whatever is solved last holds best.
    tbSolveLimbContacts(&step, contacts, contactBlockCount);
    tbIntegratePositions(&step, bodies, bodyBlockCount);
    tbRelaxContacts(&step, contacts, contactBlockCount);
    tbRelaxJoints(&step, joints, jointBlockCount);
  }
  tbBounceContacts(&step, contacts, contactBlockCount);

  tbStoreContacts(contacts, contactBlockCount);
  tbStoreJoints(joints, jointBlockCount);
  tbStoreBodies(&step, bodies, bodyBlockCount);
}
