/* The car entities of a scene. */
#pragma once

#include "common/scene/group.h"

/* Ends with NULL. */
extern const EntityType *const car_types[];
