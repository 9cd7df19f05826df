// The one interface to rigid-body physics. Nothing above it knows which engine runs.
//
// Units are metres, kilograms, seconds and radians; vectors are in world space unless named local.
// Like Box3D's release build, these functions trust their arguments: the caller checks ids with the
// IsValid functions and keeps numbers finite and quaternions of unit length. Saved state is the exception.
// One thread at a time may use a world or a workspace; separate ones are independent.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "api/body.h"
#include "api/character.h"
#include "api/contact.h"
#include "api/joint.h"
#include "api/query.h"
#include "api/state.h"

#ifdef __cplusplus
}
#endif
