/* The generated cars' bodywork. */
#include <string.h>

#include "client/content/model.h"
#include "common/base/path.h"
#include "tests/support/test.h"

static bool is_shell(const Model *model, const ModelPiece *piece, int level) {
    const char *name = model->materials.items[piece->material].name;
    return piece->level == level && (strstr(name, "livery") || strcmp(name, "glass") == 0);
}

static int count_corners_on(const Mesh *mesh, Vec3 from, Vec3 to) {
    const float apart_m = 1e-3f, touching_m = 2e-6f;
    float length_m = vec3_distance(from, to);
    Vec3 way = vec3_normalize(vec3_sub(to, from));
    int count = 0;
    for (int i = 0; i < mesh->vertices.count; i++) {
        Vec3 offset = vec3_sub(mesh->vertices.items[i].position, from);
        float along_m = vec3_dot(offset, way);
        count += along_m > apart_m && along_m < length_m - apart_m &&
                 vec3_length(vec3_cross(offset, way)) < touching_m;
    }
    return count;
}

/* Rounding lets the background prick through beside a corner that lies on another's edge. */
static int count_junctions(const Model *model, const Mesh *mesh, int level) {
    int count = 0;
    for (int i = 0; i < mesh->indices.count; i++) {
        Vec3 from = mesh->vertices.items[mesh->indices.items[i]].position;
        Vec3 to = mesh->vertices.items[mesh->indices.items[i - i % 3 + (i + 1) % 3]].position;
        for (int k = 0; k < model->pieces.count; k++)
            if (is_shell(model, &model->pieces.items[k], level))
                count += count_corners_on(&model->pieces.items[k].mesh, from, to);
    }
    return count;
}

TEST(liveries_and_windows_meet_corner_to_corner) {
    static const char *const names[] = {"gt", "coupe", "hatch"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        Model *model =
            model_load(path_format("%s/models/%s.glb", path_assets().text, names[i]).text, &error);
        assert_ok(model, error);
        int checked = 0;
        for (int k = 0; k < model->pieces.count; k++) {
            const ModelPiece *piece = &model->pieces.items[k];
            if (!is_shell(model, piece, piece->level))
                continue;
            assert_int_equal(count_junctions(model, &piece->mesh, piece->level), 0);
            checked++;
        }
        assert_int_equal(checked, 5 * LOD_LEVELS);
        model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(liveries_and_windows_meet_corner_to_corner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
