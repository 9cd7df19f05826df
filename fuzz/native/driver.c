// libFuzzer as a Node addon. It is preloaded, so that an addon built with -fsanitize=fuzzer-no-link reports its
// coverage here. The fuzzer has its own thread, which leaves the event loop free for promises and finalizers.
#include <node_api.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Of processor time, so that a busy machine makes no false hang.
enum { MAX_SECONDS_PER_INPUT = 30 };
enum { COUNTER_COUNT = 1 << 16, MAX_ARGUMENTS = 16, MAX_ARGUMENT_SIZE = 4096 };

int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*test)(const uint8_t*, size_t));

// JavaScript's branches count themselves here.
__attribute__((section("__libfuzzer_extra_counters"), aligned(64))) static uint8_t counters[COUNTER_COUNT];

static char words[MAX_ARGUMENTS][MAX_ARGUMENT_SIZE];
static int wordCount;
static napi_threadsafe_function target;
static pthread_t mainThread;
static sem_t finished;
static const uint8_t* input;
static size_t inputSize;

static int testOne(const uint8_t* data, size_t size) {
  input = data;
  inputSize = size;
  clock_t start = clock();
  napi_call_threadsafe_function(target, NULL, napi_tsfn_blocking);
  while (sem_timedwait(&finished, &(struct timespec){time(NULL) + 2, 0}) != 0) {
    if ((clock() - start) / CLOCKS_PER_SEC < MAX_SECONDS_PER_INPUT) continue;
    fputs("ERROR: hang\n", stderr);
    pthread_kill(mainThread, SIGABRT);
    pause();
  }
  return 0;
}

// libFuzzer ends by calling exit, and Node's own handlers must not run on its thread.
static void leaveAtOnce(void) {
  _exit(0);
}

static void* fuzz(void* unused) {
  char* list[MAX_ARGUMENTS + 1] = {0};
  char** argv = list;
  for (int i = 0; i < wordCount; i++) list[i] = words[i];
  atexit(leaveAtOnce);
  LLVMFuzzerRunDriver(&wordCount, &argv, testOne);
  return unused;
}

static void callTarget(napi_env env, napi_value function, void* context, void* data) {
  napi_value bytes;
  napi_create_buffer_copy(env, inputSize, input, NULL, &bytes);
  napi_call_function(env, function, function, 1, &bytes, NULL);
}

// start(target, ...arguments). The target gets a Buffer, and must call finish() when it is done with it.
static napi_value start(napi_env env, napi_callback_info info) {
  napi_value values[1 + MAX_ARGUMENTS];
  size_t count = 1 + MAX_ARGUMENTS;
  napi_get_cb_info(env, info, &count, values, NULL, NULL);
  for (; wordCount < MAX_ARGUMENTS && (size_t)wordCount + 1 < count; wordCount++) {
    napi_get_value_string_utf8(env, values[1 + wordCount], words[wordCount], MAX_ARGUMENT_SIZE, NULL);
  }
  napi_create_threadsafe_function(env, values[0], NULL, values[1], 0, 1, NULL, NULL, NULL, callTarget, &target);
  sem_init(&finished, 0, 0);
  mainThread = pthread_self();
  pthread_t thread;
  pthread_create(&thread, NULL, fuzz, NULL);
  return NULL;
}

static napi_value finish(napi_env env, napi_callback_info info) {
  sem_post(&finished);
  return NULL;
}

NAPI_MODULE_INIT() {
  // Programs that this one starts, such as the symbolizer, have no N-API to link it to.
  unsetenv("LD_PRELOAD");
  napi_value buffer;
  napi_create_external_arraybuffer(env, counters, COUNTER_COUNT, NULL, NULL, &buffer);
  napi_property_descriptor properties[] = {
      {"start", .method = start}, {"finish", .method = finish}, {"counters", .value = buffer}};
  napi_define_properties(env, exports, 3, properties);
  return exports;
}
