#include "core/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "core/array.h"
#include "engine.h"

// After this many idle turns a thread offers its core to others, one of which may hold the task that it waits for.
#define PATIENCE 256
#define STACK_SIZE (1 << 20)

typedef struct Helper {
  tbThreadPool* pool;
  pthread_t thread;
} Helper;

struct tbThreadPool {
  _Alignas(64) _Atomic uint64_t ticket; // the loop's length above the next task, so that one exchange claims it
  tbTask* task;
  void* context;
  _Alignas(64) atomic_int finishedCount;
  _Alignas(64) atomic_int awakeCount; // threads numbered this or more sleep
  atomic_int spinningCount;
  int lastAwakeCount;
  int startedCount;
  bool isClosing;
  pthread_mutex_t lock;
  pthread_cond_t alarm;
  Helper helpers[TB_MAX_THREADS]; // the first stands for the caller
};

static void idle(int* turns) {
  if (++*turns == PATIENCE) {
    *turns = 0;
    sched_yield();
  }
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

static bool isWanted(tbThreadPool* pool, int thread) {
  return thread < atomic_load(&pool->awakeCount);
}

// Returns false if no task was left to claim.
static bool runOneTask(tbThreadPool* pool, int thread) {
  uint64_t ticket = atomic_load(&pool->ticket);
  uint32_t next = (uint32_t)ticket, length = (uint32_t)(ticket >> 32);
  if (next >= length) return false;
  if (atomic_compare_exchange_weak(&pool->ticket, &ticket, ticket + 1)) {
    pool->task(pool->context, (int)next, thread);
    atomic_fetch_add(&pool->finishedCount, 1);
  }
  return true;
}

// Returns false when the pool is closing.
static bool sleepUntilWanted(tbThreadPool* pool, int thread) {
  pthread_mutex_lock(&pool->lock);
  while (!pool->isClosing && !isWanted(pool, thread)) pthread_cond_wait(&pool->alarm, &pool->lock);
  bool isOpen = !pool->isClosing;
  pthread_mutex_unlock(&pool->lock);
  return isOpen;
}

static void* help(void* argument) {
  Helper* helper = argument;
  tbThreadPool* pool = helper->pool;
  int thread = (int)(helper - pool->helpers);
  while (sleepUntilWanted(pool, thread)) {
    atomic_fetch_add(&pool->spinningCount, 1);
    for (int turns = 0; isWanted(pool, thread);) {
      if (!runOneTask(pool, thread)) idle(&turns);
    }
    atomic_fetch_sub(&pool->spinningCount, 1);
  }
  return NULL;
}

tbThreadPool* tbCreateThreadPool(void) {
  tbThreadPool* pool = tbAllocateZeroed(sizeof(tbThreadPool));
  pool->startedCount = 1;
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->alarm, NULL);
  return pool;
}

void tbDestroyThreadPool(tbThreadPool* pool) {
  pthread_mutex_lock(&pool->lock);
  pool->isClosing = true;
  pthread_cond_broadcast(&pool->alarm);
  pthread_mutex_unlock(&pool->lock);
  for (int i = 1; i < pool->startedCount; i++) pthread_join(pool->helpers[i].thread, NULL);
  pthread_cond_destroy(&pool->alarm);
  pthread_mutex_destroy(&pool->lock);
  tbFree(pool);
}

static bool startHelper(tbThreadPool* pool, Helper* helper) {
  helper->pool = pool;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  bool hasStarted = pthread_create(&helper->thread, &attributes, help, helper) == 0;
  pthread_attr_destroy(&attributes);
  return hasStarted;
}

void tbThreadPool_Wake(tbThreadPool* pool, int threadCount) {
  while (pool->startedCount < threadCount && startHelper(pool, &pool->helpers[pool->startedCount])) {
    pool->startedCount++;
  }
  // A helper left over from a wider step could otherwise claim a task under a number that is now too high.
  for (int turns = 0; threadCount < pool->lastAwakeCount && atomic_load(&pool->spinningCount) > 0;) idle(&turns);
  pool->lastAwakeCount = threadCount;

  pthread_mutex_lock(&pool->lock);
  atomic_store(&pool->awakeCount, threadCount);
  pthread_cond_broadcast(&pool->alarm);
  pthread_mutex_unlock(&pool->lock);
}

void tbThreadPool_Park(tbThreadPool* pool) {
  atomic_store(&pool->awakeCount, 0);
}

int tbThreadCount(const tbThreadPool* pool) {
  return pool == NULL ? 1 : pool->lastAwakeCount;
}

void tbRunTasks(tbThreadPool* pool, int count, tbTask* task, void* context) {
  if (pool == NULL || count <= 1) {
    for (int i = 0; i < count; i++) task(context, i, 0);
    return;
  }
  pool->task = task;
  pool->context = context;
  atomic_store(&pool->finishedCount, 1);
  // The caller keeps the first task, so that each part of a repeated loop tends to stay in one core's cache.
  atomic_store(&pool->ticket, (uint64_t)count << 32 | 1);
  task(context, 0, 0);
  while (runOneTask(pool, 0)) continue;
  for (int turns = 0; atomic_load(&pool->finishedCount) < count;) idle(&turns);
}
