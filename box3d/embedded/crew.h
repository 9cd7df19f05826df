// The threads that work on one world. Each stage divides a list into parts, and a thread notes in its own scratch the
// changes that cannot be made side by side.
#pragma once

#include "embedded/contacts.h"
#include "embedded/packer.h"

// More parts than threads even out the work.
#define PARTS_PER_THREAD 4

// What one thread needs to step worlds, or to help with one.
typedef struct Worker {
  _Alignas(64) tbBits swept, active;
  tbIndexArray strays; // bodies that have left their loose bounds
  tbPairScratch pairs;
  tbContactScratch contacts;
  tbIslands islands;
  tbPacker packer;
} Worker;

// The first worker leads.
typedef struct Crew {
  tbEmbeddedWorld* world;
  Worker* workers;
  tbThreadPool* pool;
} Crew;

static inline int partCountOf(const tbThreadPool* pool) {
  return pool == NULL ? 1 : PARTS_PER_THREAD * tbThreadCount(pool);
}

static inline tbRange rangeOfPart(const Crew* crew, int length, int part) {
  return tbPartOf(length, part, partCountOf(crew->pool));
}

// The task's context is the crew.
static inline void runParts(Crew* crew, tbTask* task) {
  tbRunTasks(crew->pool, partCountOf(crew->pool), task, crew);
}

// detect.c
// Brings shapes, pairs and contacts up to date, wakes what they disturb, and lists the bodies to step.
void tbDetectContacts(Crew* crew);
