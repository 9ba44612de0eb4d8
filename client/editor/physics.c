#include "client/editor/physics.h"

#include <string.h>

#include "common/scene/car_types.h"
#include "common/scene/track_types.h"
#include "common/scene/visual_types.h"

static uint64_t hash_values(uint64_t hash, const EntityType *type, const char *values) {
    Buffer text = {0};
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        const void *value = values + property->offset;
        if (property->kind == PROPERTY_NESTED) {
            hash = hash_values(hash, property->type, value);
        } else if (property->kind == PROPERTY_ROWS) {
            const Rows *rows = value;
            hash = hash_bytes(hash, rows->numbers,
                              (size_t)(rows->count * maxi(property->columns, 1)) * sizeof(float));
        } else {
            for (int item = 0; item < property_item_count(property, values); item++)
                property_format(property, values, item, &text);
        }
        buffer_append(&text, ";", 1);
    }
    hash = hash_bytes(hash, text.data, text.size);
    buffer_free(&text);
    return hash;
}

static CarSpec without_looks(CarSpec car) {
    car.title = car.description = car.model = "";
    car.cockpit_camera = car.bumper_camera = car.exhaust = (Vec3){0};
    return car;
}

static void hash_appearance(const Entity *entity, const Transform *parent, void *context) {
    uint64_t *hash = context;
    const Solid *solid = entity->type == &solid_type ? entity->values : NULL;
    if (entity->type == &track_type) {
        *hash = hash_values(*hash, entity->type, entity->values);
    } else if (entity->type == &car_type) {
        CarSpec car = without_looks(*(const CarSpec *)entity->values);
        *hash = hash_values(*hash, entity->type, (const char *)&car);
    } else if (entity->type == &landmark_type) {
        *hash = hash_bytes(*hash, entity->values, sizeof(Landmark));
        *hash = hash_bytes(*hash, parent, sizeof *parent);
    } else if (solid && solid->shape != SHAPE_NONE) {
        Vec3 shape[] = {solid->size, solid->centre, {solid->shape}};
        *hash = hash_bytes(*hash, shape, sizeof shape);
        *hash = hash_bytes(*hash, &solid->placement, sizeof solid->placement);
        *hash = hash_bytes(*hash, parent, sizeof *parent);
    }
}

uint64_t physics_fingerprint(const Scene *scene) {
    uint64_t hash = HASH_START;
    scene_visit(scene, NULL, hash_appearance, &hash);
    return hash;
}
