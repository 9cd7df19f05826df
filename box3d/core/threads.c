#include "core/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "core/array.h"
#include "engine.h"

// After this many idle turns a thread offers its core to others, one of which may hold the task that it waits for.
#define SPINS_BEFORE_YIELD 256
#define STACK_SIZE (1 << 20)

typedef struct Helper {
  tbThreadPool* pool;
  pthread_t thread;
} Helper;

// One thread's run of a loop's tasks. It gets the same run each time, so that what they touch stays in its cache.
typedef struct Queue {
  _Alignas(64) _Atomic uint64_t ticket; // the run's end above its next task, so that one exchange claims it
  tbTask* task;
  void* context;
  bool mayHelpOthers;
} Queue;

struct tbThreadPool {
  Queue queues[TB_MAX_THREADS];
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
  if (++*turns == SPINS_BEFORE_YIELD) {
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

static bool claim(Queue* queue, int* task) {
  uint64_t ticket = atomic_load(&queue->ticket);
  while ((uint32_t)ticket < ticket >> 32) {
    *task = (int)(uint32_t)ticket;
    if (atomic_compare_exchange_weak(&queue->ticket, &ticket, ticket + 1)) return true;
  }
  return false;
}

// Returns how many it ran. The loop cannot end until the caller has counted them.
static int drain(Queue* queue, int thread) {
  int count = 0;
  for (int task; claim(queue, &task); count++) queue->task(queue->context, task, thread);
  return count;
}

static int drainOthers(tbThreadPool* pool, int thread) {
  int count = 0, threadCount = pool->lastAwakeCount;
  for (int i = 1; i < threadCount; i++) count += drain(&pool->queues[(thread + i) % threadCount], thread);
  return count;
}

// Returns false if it had nothing to do.
static bool runAvailableTasks(tbThreadPool* pool, int thread) {
  int count = drain(&pool->queues[thread], thread);
  if (count == 0) return false;
  if (pool->queues[thread].mayHelpOthers) count += drainOthers(pool, thread);
  atomic_fetch_add(&pool->finishedCount, count);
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
      if (!runAvailableTasks(pool, thread)) idle(&turns);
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
  int used = count < pool->lastAwakeCount ? count : pool->lastAwakeCount;
  atomic_store_explicit(&pool->finishedCount, 0, memory_order_relaxed);
  for (int thread = used - 1; thread >= 0; thread--) {
    Queue* queue = &pool->queues[thread];
    tbRange run = tbPartOf(count, thread, used);
    queue->task = task;
    queue->context = context;
    queue->mayHelpOthers = count > used;
    atomic_store_explicit(&queue->ticket, (uint64_t)run.end << 32 | (uint64_t)run.first, memory_order_release);
  }
  // A helper may be slow to wake, or never have started.
  int ownCount = drain(pool->queues, 0);
  ownCount += drainOthers(pool, 0);
  for (int turns = 0; ownCount + atomic_load(&pool->finishedCount) < count;) idle(&turns);
}
