#include "client/game/records.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "client/editor/physics.h"
#include "common/base/file.h"

typedef struct {
    const char *track, *car; /* for whoever reads the file */
    int time_ms;
    const char *recording, *driver;
    int lap;
} Best;

static const Property properties[] = {
    {"Track", PROPERTY_TEXT, offsetof(Best, track), NULL, "The track's name"},
    {"Car", PROPERTY_TEXT, offsetof(Best, car), NULL, "The car's"},
    {"Time", PROPERTY_INT, offsetof(Best, time_ms), NULL, "Of the lap", .unit = "ms",
     .max = INT32_MAX},
    {"Recording", PROPERTY_TEXT, offsetof(Best, recording), NULL, "The file that holds the lap"},
    {"Driver", PROPERTY_TEXT, offsetof(Best, driver), NULL, "As named there"},
    {"Lap", PROPERTY_INT, offsetof(Best, lap), NULL, "Its number there"},
};

static const EntityType best_type = {"Best", "A personal best", ENTITY_TABLE(Best, properties)};

static Path key_of(const Track *track, const CarModel *car) {
    return path_format("%016" PRIx64 " %016" PRIx64, track->hash, physics_fingerprint(car->scene));
}

static Scene *load(const Path *path, Error *error) {
    Scene *scene = scene_create((const EntityType *[]){&best_type, NULL});
    if (access(path->text, F_OK) != 0 || scene_load(scene, path->text, error))
        return scene;
    scene_free(scene);
    return NULL;
}

bool records_find(const Track *track, const CarModel *car, PersonalBest *best, Error *error) {
    Path path = path_data("bests.scene");
    *best = (PersonalBest){0};
    Scene *scene = load(&path, error);
    if (!scene)
        return false;
    const Best *found = scene_values(scene, &best_type, key_of(track, car).text);
    if (found) {
        *best =
            (PersonalBest){found->time_ms, path_format("%s", found->recording), .lap = found->lap};
        snprintf(best->driver, sizeof best->driver, "%s", found->driver);
    }
    scene_free(scene);
    return true;
}

bool records_offer(const Track *track, const CarModel *car, const PersonalBest *lap, Error *error) {
    Path path = path_data("bests.scene"), key = key_of(track, car);
    Scene *scene = load(&path, error);
    if (!scene)
        return false;
    Entity *entity = scene_find(scene, key.text);
    entity = entity ? entity : scene_add(scene, &best_type, key.text, NULL, error);
    bool ok = entity != NULL;
    Best *best = ok ? entity->values : NULL;
    if (ok && (best->time_ms == 0 || lap->time_ms < best->time_ms)) {
        *best = (Best){track->name,         car->name,   lap->time_ms,
                       lap->recording.text, lap->driver, lap->lap};
        ok = file_make_folder(path_folder(path.text).text, error) &&
             scene_save(scene, path.text, error);
    }
    scene_free(scene);
    return ok;
}

bool records_move(const char *from, const char *to, Error *error) {
    Path path = path_data("bests.scene");
    Scene *scene = load(&path, error);
    bool moved = false;
    for (Entity *entity = NULL; scene && (entity = scene_next(scene, &best_type, entity));) {
        Best *best = entity->values;
        if (strcmp(best->recording, from) == 0) {
            best->recording = to;
            moved = true;
        }
    }
    bool ok = scene && (!moved || scene_save(scene, path.text, error));
    scene_free(scene);
    return ok;
}
