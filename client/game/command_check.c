/* chicane check: loads content as a race would, and prints its facts. */
#include <string.h>
#include <unistd.h>

#include "client/content/model.h"
#include "client/game/commands.h"
#include "common/replay/json.h"
#include "common/sim/road_test.h"
#include "common/track/track.h"

static double rounded(double value, int decimals) {
    return round(value * pow(10, decimals)) / pow(10, decimals);
}

static json_t *check_image(const char *path, Error *error) {
    Image image;
    if (!image_load(path, &image, error))
        return NULL;
    json_t *facts = json_pack("{sisi}", "width", image.width, "height", image.height);
    image_free(&image);
    return facts;
}

static json_t *check_model(const char *path, Error *error) {
    Model *model = model_load(path, error);
    json_t *facts =
        model ? json_pack("{sisi}", "meshes", model->meshes, "triangles", model->triangles) : NULL;
    model_free(model);
    return facts;
}

/* `checked` holds the names already seen, as its keys. */
static bool check_named_file(const char *name, const char *folder, json_t *checked, Error *error) {
    bool is_model = model_is_named(name);
    if ((!is_model && !image_is_named(name)) || json_object_get(checked, name))
        return true;
    json_object_set_new(checked, name, json_true());
    Path path;
    if (!path_find_content(name, folder, &path))
        return error_set(error, "cannot find %s", name);
    json_t *facts = is_model ? check_model(path.text, error) : check_image(path.text, error);
    json_decref(facts);
    return facts != NULL;
}

static bool check_named_files(const EntityType *type, const void *values, const char *folder,
                              json_t *checked, Error *error) {
    for (const Property *property = type->properties;
         property < type->properties + type->property_count; property++) {
        const void *member = (const char *)values + property->offset;
        if (property->kind == PROPERTY_NESTED &&
            !check_named_files(property->type, member, folder, checked, error))
            return false;
        if (property->kind == PROPERTY_PATH && !property->list &&
            !check_named_file(*(const char *const *)member, folder, checked, error))
            return false;
    }
    return true;
}

static bool check_scene_files(const Scene *scene, const char *path, Error *error) {
    json_t *checked = json_object();
    Path folder = path_folder(path);
    bool ok = true;
    for (int i = 0; ok && i < scene_count(scene); i++) {
        const Entity *entity = scene_entity(scene, i);
        ok = check_named_files(entity->type, entity->values, folder.text, checked, error) ||
             entity_blame(entity, error);
    }
    json_decref(checked);
    return ok;
}

static json_t *check_track(const char *path, Error *error) {
    Track *track = track_load(path, error);
    json_t *facts = track ? json_pack("{sfsi}", "length_m", rounded(track->length_m, 1),
                                      "checkpoints", track->gate_count)
                          : NULL;
    track_free(track);
    return facts;
}

static json_t *check_car(const char *path, Error *error) {
    CarModel *model = car_model_load(path, error);
    if (!model)
        return NULL;
    RoadTest test = road_test_run(model);
    car_model_free(model);
    return json_pack("{sfsfsfsfsf}", "zero_to_60mph_s", rounded(test.zero_to_60mph_s, 2),
                     "quarter_mile_s", rounded(test.quarter_mile_s, 2), "top_speed_kmh",
                     rounded(test.top_speed_kmh, 1), "braking_60mph_m",
                     rounded(test.braking_60mph_m, 1), "skidpad_g", rounded(test.skidpad_g, 3));
}

static json_t *check_scene(const char *path, Error *error) {
    Scene *scene = scene_create_content();
    json_t *facts = NULL;
    if (scene_load(scene, path, error) && check_scene_files(scene, path, error))
        facts = scene_first(scene, &track_type) ? check_track(path, error)
                : scene_first(scene, &car_type) ? check_car(path, error)
                                                : json_pack("{si}", "entities", scene_count(scene));
    scene_free(scene);
    return facts;
}

static json_t *check(const char *name, Error *error) {
    if (image_is_named(name))
        return check_image(name, error);
    if (model_is_named(name))
        return check_model(name, error);
    if (path_has_extension(name, ".csv"))
        return check_track(name, error);
    if (path_has_extension(name, ".scene"))
        return check_scene(name, error);
    Path path;
    Error not_car, not_track;
    if (access(name, F_OK) == 0 && strpbrk(name, "./"))
        error_format(error, "%s: not a .scene or circuit .csv file, a model or an image", name);
    else if (path_find_named("cars", name, &path, &not_car) ||
             path_find_named("tracks", name, &path, &not_track))
        return check_scene(path.text, error);
    else
        error_format(error, "%s; %s", not_track.text, not_car.text);
    return NULL;
}

static void print_facts(const char *name, const json_t *facts) {
    static const char *const lines[][3] = {
        {"length_m", "Length", " m"},
        {"checkpoints", "Checkpoints", ""},
        {"zero_to_60mph_s", "0 to 60 mph", " s"},
        {"quarter_mile_s", "Quarter mile", " s"},
        {"top_speed_kmh", "Top speed", " km/h"},
        {"braking_60mph_m", "60 mph to rest", " m"},
        {"skidpad_g", "Skidpad", " g"},
        {"meshes", "Meshes", ""},
        {"triangles", "Triangles", ""},
        {"width", "Width", " pixels"},
        {"height", "Height", " pixels"},
        {"entities", "Entities", ""},
    };
    printf("%s is sound.\n", name);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        const json_t *value = json_object_get(facts, lines[i][0]);
        if (value)
            printf("  %-16s%.10g%s\n", lines[i][1], json_number_value(value), lines[i][2]);
    }
}

int command_check(const Options *options) {
    Error error;
    json_t *facts = check(options->operand, &error);
    if (!facts) {
        fprintf(stderr, "chicane: %s\n", error.text);
        return EXIT_FAILURE;
    }
    if (options->json)
        json_print_line(stdout, json_incref(facts));
    else
        print_facts(options->operand, facts);
    json_decref(facts);
    return EXIT_SUCCESS;
}
