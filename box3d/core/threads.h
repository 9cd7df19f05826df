// A parallel for-loop. A step runs hundreds of short ones, so helpers spin between them and sleep only between steps.
#pragma once

typedef struct tbThreadPool tbThreadPool;

tbThreadPool* tbCreateThreadPool(void);
void tbDestroyThreadPool(tbThreadPool* pool);

// The count includes the caller. If the system refuses a thread, the others do its share.
void tbThreadPool_Wake(tbThreadPool* pool, int threadCount);
void tbThreadPool_Park(tbThreadPool* pool);

// A NULL pool has just the calling thread.
int tbThreadCount(const tbThreadPool* pool);

// `thread` is below tbThreadCount, and no two tasks run with the same one at once.
typedef void tbTask(void* context, int task, int thread);

// Returns when all have run. A task must not use the pool.
void tbRunTasks(tbThreadPool* pool, int count, tbTask* task, void* context);

// Where one of several nearly equal parts of a list starts; part `partCount` gives the list's end.
static inline int tbPartStart(int length, int part, int partCount) {
  return (int)((long long)length * part / partCount);
}

typedef struct tbRange {
  int first, end;
} tbRange;

static inline tbRange tbPartOf(int length, int part, int partCount) {
  return (tbRange){tbPartStart(length, part, partCount), tbPartStart(length, part + 1, partCount)};
}
