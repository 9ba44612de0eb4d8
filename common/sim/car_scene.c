/* Checking, loading and packing a car's scene. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/scene/group.h"
#include "common/sim/physics.h"

static const Entity *only_car(const Scene *scene, Error *error) {
    const Entity *car = scene_next(scene, &car_type, NULL);
    if (!car) {
        error_format(error, "there is no Car in the scene");
        return NULL;
    }
    const Entity *second = scene_next(scene, &car_type, car);
    if (second)
        error_format(error, "a car's scene holds one Car, and this is a second");
    if (second || !car_type.check(car->values, error)) {
        entity_blame(second ? second : car, error);
        return NULL;
    }
    return car;
}

static bool check_packed_size(size_t size, Error *error) {
    return size <= LIMIT_CAR_BYTES ||
           error_set(error, "written out in full, a car is larger than the limit of %d MiB",
                     LIMIT_CAR_BYTES >> 20);
}

static bool check_size(const Scene *scene, const Entity *car, Error *error) {
    if (scene_count_appearances(scene) > LIMIT_CAR_ENTITIES) {
        error_format(error, "a car's scene has more than the limit of %d entities",
                     LIMIT_CAR_ENTITIES);
        return entity_blame(car, error);
    }
    Buffer packed = {0};
    scene_pack(scene, NULL, &packed);
    bool ok = check_packed_size(packed.size, error) || entity_blame(car, error);
    buffer_free(&packed);
    return ok;
}

CarModel *car_model_from_scene(Scene *scene, Error *error) {
    const Entity *car = only_car(scene, error);
    if (!car || !check_size(scene, car, error)) {
        scene_free(scene);
        return NULL;
    }
    return car_model_build(scene, car);
}

CarModel *car_model_load(const char *name_or_file, Error *error) {
    Path path;
    if (!path_find_named("cars", name_or_file, &path, error))
        return NULL;
    Scene *scene = scene_create_content();
    if (!scene_load(scene, path.text, error)) {
        scene_free(scene);
        return NULL;
    }
    bool has_car = scene_first(scene, &car_type);
    CarModel *model = car_model_from_scene(scene, error);
    if (!has_car)
        error_add_context(error, "%s", path.text);
    return model;
}

void car_model_pack(const CarModel *model, Buffer *out) {
    scene_pack(model->scene, NULL, out);
}

CarModel *car_model_unpack(Bytes packed, Error *error) {
    Scene *scene = scene_create_content();
    if (check_packed_size(packed.size, error) && scene_load_packed(scene, packed, "car", error))
        return car_model_from_scene(scene, error);
    scene_free(scene);
    return NULL;
}
