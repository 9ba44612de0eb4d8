#include "common/scene/visual_types.h"

const EntityType *const visual_types[] = {NULL};
