/* Debian's assimp-testmodels: real files from many exporters. */
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "client/content/model.h"
#include "tests/support/test.h"

#define MODELS "/usr/share/assimp/models"

/* Those in which `assimp info` finds no triangles either: broken on purpose, or only points. */
static const char *const without_triangles[] = {"/invalid/",        "UTF16",
                                                "point_cloud",      "testline",
                                                "testpoints",       "glTF/BoxTextured-glTF-Binary",
                                                "BoxWithInfinites", "AllIndicesOutOfRange",
                                                "MissingBin",       "RecursiveNodes",
                                                "SchemaFailures",   "TestNoRootNode",
                                                "texcoord_crash",   "wrongTypes",
                                                "Mode_00",          "Mode_01",
                                                "Mode_02",          "Mode_03",
                                                "Mode_07",          "Mode_08",
                                                "Mode_09",          "Mode_10"};

static int loaded_count; /* nftw passes no context */

static int load_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)place;
    for (int i = 0; i < COUNT_OF(without_triangles); i++)
        if (strstr(path, without_triangles[i]))
            return 0;
    if (kind != FTW_F || !model_is_named(path))
        return 0;
    Error error;
    Model *model = model_load(path, &error);
    assert_ok(model, error);
    assert_true(isfinite(bounds_radius(model->bounds)));
    model_free(model);
    loaded_count++;
    return 0;
}

TEST(every_model_with_triangles_loads) {
    assert_int_equal(nftw(MODELS, load_one, 16, FTW_PHYS), 0);
    assert_true(loaded_count >= 60);
}

TEST(keyframes_of_3ds_and_ase_files_move_their_parts) {
    static const char *const paths[] = {MODELS "/3DS/RotatingCube.3DS",
                                        MODELS "/ASE/RotatingCube.ASE"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Error error;
        Model *model = model_load(paths[i], &error);
        assert_ok(model, error);
        float turned = 0;
        for (int part = 0; part < model->parts.count; part++) {
            Mat3 start = model_part_local(model, part, 0).basis;
            Mat3 later = model_part_local(model, part, model->duration_s / 5).basis;
            turned += vec3_distance(start.x, later.x) + vec3_distance(start.y, later.y);
        }
        assert_true(turned > 0.1f);
        model_free(model);
    }
}

int main(void) {
    if (access(MODELS, R_OK) != 0) {
        puts("assimp-testmodels is not installed");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_with_triangles_loads),
        cmocka_unit_test(keyframes_of_3ds_and_ase_files_move_their_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
