cmake_minimum_required(VERSION 3.18)
project(tumblebone LANGUAGES C CXX)

set(BOX3D_ROOT "" CACHE PATH "An installation of official Box3D to link; empty for the embedded engine alone")
set(TUMBLEBONE_SANITIZE "" CACHE STRING "A value for -fsanitize=; empty for none")
option(TUMBLEBONE_STRICT "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  message(FATAL_ERROR "tumblebone's solver uses the vector extensions of GCC and Clang, and needs one of them")
endif()
# Windows has POSIX threads only through MinGW, and there GCC does not align the stack for AVX.
if(WIN32 AND NOT (MINGW AND CMAKE_C_COMPILER_ID STREQUAL "Clang"))
  message(FATAL_ERROR "On Windows tumblebone needs Clang for MinGW, such as that of MSYS2's CLANG64")
endif()

# CMAKE_C_STANDARD does not know 17 before CMake 3.21.
add_compile_options($<$<COMPILE_LANGUAGE:C>:-std=c17>)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Fused multiply-add rounds differently, so it would make results depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wpedantic;-Wconversion;-Wdouble-promotion>")
if(TUMBLEBONE_STRICT)
  add_compile_options(-Werror)
endif()
if(TUMBLEBONE_SANITIZE)
  add_compile_options(-fsanitize=${TUMBLEBONE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  # Clang alone objects to adding zero to the null pointer of an empty array, which every compiler allows.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_link_options(-fsanitize=${TUMBLEBONE_SANITIZE})
  set(CMAKE_C_FLAGS_RELEASE -O1)
  set(CMAKE_CXX_FLAGS_RELEASE -O1)
endif()
include_directories(box3d)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS box3d/core/*.c box3d/geometry/*.c box3d/query/*.c box3d/embedded/*.c
     box3d/common/*.c)
# The solvers are compiled once for each SIMD level.
file(GLOB solver_sources CONFIGURE_DEPENDS box3d/embedded/solver/*.c box3d/common/cloth/wide/*.c)
list(FILTER solver_sources EXCLUDE REGEX "dispatch.c$")
list(REMOVE_ITEM engine_sources ${solver_sources})
add_library(engine STATIC ${engine_sources})
find_package(Threads REQUIRED)
target_link_libraries(engine PRIVATE Threads::Threads)

function(add_solver lanes)
  add_library(solver${lanes} OBJECT ${solver_sources})
  target_compile_definitions(solver${lanes} PRIVATE TB_LANES=${lanes})
  target_compile_options(solver${lanes} PRIVATE ${ARGN})
  target_sources(engine PRIVATE $<TARGET_OBJECTS:solver${lanes}>)
endfunction()

add_solver(4)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" TARGET_IS_X86_64)
if(TARGET_IS_X86_64)
  add_solver(8 -mavx2)
  add_solver(16 -mavx512f -mavx512dq -mavx512vl)
endif()

if(BOX3D_ROOT)
  unset(box3d_DIR CACHE)
  find_package(box3d CONFIG QUIET PATHS "${BOX3D_ROOT}" NO_DEFAULT_PATH)
  if(NOT box3d_FOUND)
    message(FATAL_ERROR "BOX3D_ROOT is ${BOX3D_ROOT}, but no Box3D is installed there: it has no lib/cmake/box3d")
  endif()
  file(GLOB adapter_sources CONFIGURE_DEPENDS box3d/official/*.c)
  # Apart, so that the rest compiles alike with and without it, and a compiler cache serves both.
  add_library(adapter OBJECT ${adapter_sources})
  target_link_libraries(adapter PRIVATE box3d::box3d)
  target_sources(engine PRIVATE $<TARGET_OBJECTS:adapter>)
  set_source_files_properties(box3d/core/world.c PROPERTIES COMPILE_DEFINITIONS TB_WITH_BOX3D)
  target_link_libraries(engine INTERFACE $<LINK_ONLY:box3d::box3d>)
endif()

file(GLOB addon_sources CONFIGURE_DEPENDS cpp/*.cpp)
add_library(tumblebone SHARED ${addon_sources} ${CMAKE_JS_SRC})
set_target_properties(tumblebone PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(tumblebone SYSTEM PRIVATE ${CMAKE_JS_INC})
# A worker that is being terminated cannot be thrown to, and that must not end the process.
target_compile_definitions(tumblebone PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_link_libraries(tumblebone PRIVATE engine ${CMAKE_JS_LIB})

if(WIN32)
  # cmake-js leaves the making of Node's import library to us, and gives flags and a folder that suit Visual Studio.
  execute_process(COMMAND ${CMAKE_DLLTOOL} -m i386:x86-64 -d ${CMAKE_JS_NODELIB_DEF} -l ${CMAKE_JS_NODELIB_TARGET}
                  RESULT_VARIABLE dlltool_status)
  if(NOT dlltool_status EQUAL 0)
    message(FATAL_ERROR "${CMAKE_DLLTOOL} could not make Node's import library: ${dlltool_status}")
  endif()
  string(REPLACE "/DELAYLOAD:NODE.EXE" "" CMAKE_SHARED_LINKER_FLAGS "${CMAKE_SHARED_LINKER_FLAGS}")
  set_target_properties(tumblebone PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/Release)
  # Users have none of MinGW's own DLLs.
  target_link_options(tumblebone PRIVATE -static)
endif()
