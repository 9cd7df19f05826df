cmake_minimum_required(VERSION 3.18)
project(tumblebone LANGUAGES C CXX)

set(BOX3D_ROOT "" CACHE PATH "An installation of official Box3D to link; empty for the embedded engine alone")
option(TUMBLEBONE_STRICT "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR MSVC)
  message(FATAL_ERROR "tumblebone's solver uses the vector extensions of GCC and Clang, and needs one of them")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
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
include_directories(box3d)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS box3d/core/*.c box3d/geometry/*.c box3d/query/*.c box3d/embedded/*.c)
# The solver is compiled once for each SIMD level.
file(GLOB solver_sources CONFIGURE_DEPENDS box3d/embedded/solver/*.c)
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
endif()

if(BOX3D_ROOT)
  unset(box3d_DIR CACHE)
  find_package(box3d CONFIG REQUIRED PATHS "${BOX3D_ROOT}" NO_DEFAULT_PATH)
  file(GLOB adapter_sources CONFIGURE_DEPENDS box3d/official/*.c)
  target_sources(engine PRIVATE ${adapter_sources})
  target_compile_definitions(engine PRIVATE TB_WITH_BOX3D)
  target_link_libraries(engine PRIVATE box3d::box3d)
endif()

file(GLOB addon_sources CONFIGURE_DEPENDS cpp/*.cpp)
add_library(tumblebone SHARED ${addon_sources} ${CMAKE_JS_SRC})
set_target_properties(tumblebone PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(tumblebone SYSTEM PRIVATE ${CMAKE_JS_INC})
# A worker that is being terminated cannot be thrown to, and that must not end the process.
target_compile_definitions(tumblebone PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_link_libraries(tumblebone PRIVATE engine ${CMAKE_JS_LIB})
