#include "common/scene/track_types.h"

const EntityType *const track_types[] = {NULL};
