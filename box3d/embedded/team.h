// The threads that work on one world. Each stage divides a list into parts, and a thread notes in its own scratch the
// changes that cannot be made side by side.
#pragma once

#include "embedded/contacts.h"
#include "embedded/packer.h"

// More parts than threads even out the work.
#define PARTS_PER_THREAD 4

// What one thread needs to step worlds, or to help with one.
typedef struct Worker {
  _Alignas(64) tbBits swept; // the bodies that detection has seen to in this step
  tbBits active;             // those that it is seeing to now
  tbIndexArray escaped;      // bodies that have left their loose bounds
  tbPairScratch pairs;
  tbContactScratch contacts;
  tbIslands islands;
  tbPacker packer;
} Worker;

// The first worker leads.
typedef struct Team {
  tbEmbeddedWorld* world;
  Worker* workers;
  tbThreadPool* pool;
} Team;

static inline int partCountOf(const tbThreadPool* pool) {
  return pool == NULL ? 1 : PARTS_PER_THREAD * tbThreadCount(pool);
}

static inline tbRange rangeOfPart(const Team* team, int length, int part) {
  return tbPartOf(length, part, partCountOf(team->pool));
}

// The task's context is the team.
static inline void runParts(Team* team, tbTask* task) {
  tbRunTasks(team->pool, partCountOf(team->pool), task, team);
}

// detect.c
// Brings shapes, pairs and contacts up to date, wakes what they disturb, and lists the bodies to step.
void tbDetectContacts(Team* team);
