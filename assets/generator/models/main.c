/* generate_models FOLDER CAR.scene...: builds every model of the game. */
#include <stdio.h>

#include "assets/generator/models/car.h"
#include "assets/generator/models/props.h"
#include "common/base/file.h"

static Pen first_pen(Figure *figure, int detail) {
    return pen_node((Pen){figure, detail, .finish = &plain, .color = grey(1)}, "body", (Vec3){0},
                    QUAT_IDENTITY);
}

static bool finish(Figure *figure, const char *folder, const char *name, Error *error) {
    bool ok = figure_write(figure, path_format("%s/%s.glb", folder, name).text, error);
    figure_free(figure);
    return ok;
}

static bool write_prop(const Prop *prop, const char *folder, Error *error) {
    Figure figure = {0};
    for (int detail = 0; detail < DETAIL_LEVELS; detail++) {
        Pen pen = first_pen(&figure, detail);
        pen.shade_m = 2;
        prop->draw(pen, prop->variant);
    }
    return finish(&figure, folder, prop->name, error);
}

static bool write_car(const char *scene_path, const char *folder, Error *error) {
    Scene *scene = scene_create_content();
    Path name = path_stem(scene_path);
    bool ok = scene_load(scene, scene_path, error);
    Car car = {scene_first(scene, &car_type), car_style_find(name.text)};
    if (ok && car.spec && car.style) {
        Figure figure = {0};
        for (int detail = 0; detail < DETAIL_LEVELS; detail++)
            car_draw(first_pen(&figure, detail), &car);
        ok = finish(&figure, folder, name.text, error);
    }
    scene_free(scene);
    return ok;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "Usage: %s FOLDER CAR.scene...\n", argv[0]);
        return 2;
    }
    const Prop *const lists[] = {plant_props, circuit_props, building_props, harbour_props};
    Error error;
    bool ok = file_make_folder(argv[1], &error);
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const Prop *prop = lists[i]; ok && prop->name; prop++)
            ok = write_prop(prop, argv[1], &error);
    for (int i = 2; ok && i < argc; i++)
        ok = write_car(argv[i], argv[1], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    return !ok;
}
