#include "common/scene/car_types.h"

const EntityType *const car_types[] = {NULL};
