#include "client/content/model.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "tests/support/test.h"

static Model *load(Path path) {
    Error error;
    Model *model = model_load(path.text, &error);
    assert_ok(model, error);
    return model;
}

static int triangles_at(const Model *model, int level) {
    int count = 0;
    for (int i = 0; i < model->pieces.count; i++)
        if (model->pieces.items[i].level == level)
            count += model->pieces.items[i].mesh.indices.count / 3;
    return count;
}

static void assert_vector(Vec3 value, Vec3 expected) {
    assert_near(vec3_distance(value, expected), 0, 1e-3);
}

TEST(an_obj_keeps_its_parts_materials_and_coordinates) {
    test_write("hut.mtl", "newmtl slate\nKd 0.2 0.3 0.4\nd 0.5\n"
                          "newmtl planks\nmap_Kd C:\\Art\\WOOD.PNG\n");
    test_write("wood.png", "");
    /* The roof is two slopes that meet at 23 degrees, y being up. */
    Model *model = load(test_write("hut.obj", "mtllib hut.mtl\n"
                                              "v 0 2 0\nv 0 2 3\nv 5 1 0\nv -5 1 0\nvt 0.25 1\n"
                                              "o roof\nusemtl slate\nf 1 2 3\nf 2 1 4\n"
                                              "o wall\nusemtl planks\nf 1/1 3/1 4/1\n"));
    assert_int_equal(model->meshes, 2);
    assert_int_equal(model->triangles, 3);
    assert_vector(model->bounds.high, (Vec3){3, 5, 2});
    const ModelPiece *roof = &model->pieces.items[0], *wall = &model->pieces.items[1];
    assert_int_equal(roof->part, model_find_part(model, "roof"));
    assert_int_equal(wall->material, model_find_material(model, "planks"));
    assert_vector(roof->mesh.vertices.items[0].normal, (Vec3){0, 0, 1});
    assert_near(wall->mesh.vertices.items[0].uv.x, 0.25, 0);
    assert_near(wall->mesh.vertices.items[0].uv.y, 0, 0);

    const Material *slate = &model->materials.items[roof->material].values;
    assert_vector(slate->color, (Vec3){0.2f, 0.3f, 0.4f});
    assert_int_equal(slate->alpha, ALPHA_BLEND);
    Path found;
    const Material *planks = &model->materials.items[wall->material].values;
    assert_true(model_find_texture(model, planks->layers[LAYER_STANDARD].texture, &found));
    assert_string_equal(path_name(found.text), "wood.png");
    model_free(model);
}

TEST(levels_of_detail_are_read_from_the_file) {
    Model *model = load(test_write("fan.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv -1 1 0\n"
                                              "o fan\nf 1 2 3\nf 1 3 4\nf 1 4 5\n"
                                              "o fan_lod1\nf 1 2 3\nf 1 3 5\n"
                                              "o fan_lod2\nf 1 2 5\n"));
    for (int level = 0; level < LOD_LEVELS; level++)
        assert_int_equal(triangles_at(model, level), 3 - level);
    assert_int_equal(model->triangles, 3);
    assert_int_equal(model->pieces.items[2].part, model_find_part(model, "fan"));
    model_free(model);
}

TEST(levels_of_detail_are_generated_at_65_and_25_percent) {
    Mesh sphere = {0};
    mesh_add_sphere(&sphere, 64);
    Model *model = model_from_mesh(sphere);
    assert_near(triangles_at(model, 1) / (double)model->triangles, 0.65, 0.03);
    assert_near(triangles_at(model, 2) / (double)model->triangles, 0.25, 0.03);
    assert_near(bounds_radius(mesh_bounds(&model->pieces.items[2].mesh)), sqrt(3) / 2, 0.02);
    model_free(model);
}

/* The text has apostrophes for quotation marks. */
static Path write_json(const char *name, char *text) {
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    return test_write(name, text);
}

/* Over 2 s a triangle rises 4 m and makes a third of a turn about the vertical. */
static Path write_animation(void) {
    const float numbers[] = {
        0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1, 0, sqrtf(0.75f), 0, 0.5f};
    Error error;
    assert_ok(file_write(test_path("lift.bin").text,
                         (Bytes){(const uint8_t *)numbers, sizeof numbers}, &error),
              error);
    char text[] =
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
        "'nodes':[{'name':'base','translation':[0,0,7],'children':[1]},{'name':'lift','mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
        "'buffers':[{'uri':'lift.bin','byteLength':100}],"
        "'bufferViews':[{'buffer':0,'byteLength':100}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':44,'componentType':5126,'count':2,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':68,'componentType':5126,'count':2,'type':'VEC4'}],"
        "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':3}],'channels':["
        "{'sampler':0,'target':{'node':1,'path':'translation'}},"
        "{'sampler':1,'target':{'node':1,'path':'rotation'}}]}]}";
    return write_json("lift.gltf", text);
}

TEST(keyframes_are_blended_at_a_steady_rate_and_loop) {
    Model *model = load(write_animation());
    int lift = model_find_part(model, "lift");
    assert_near(model->duration_s, 2, 1e-6);
    assert_vector(model_part_rest(model, lift).origin, (Vec3){7, 0, 0});
    for (int loop = -1; loop <= 1; loop++) {
        Transform local = model_part_local(model, lift, 2 * loop + 0.5);
        assert_vector(local.origin, (Vec3){0, 0, 1});
        assert_vector(local.basis.x, (Vec3){cosf(30 * DEGREE), sinf(30 * DEGREE), 0});
    }
    model_free(model);
}

TEST(a_broken_model_is_refused_with_its_name_and_the_cause) {
    static const char *const cases[][3] = {
        {"points.obj", "# only points and a line\nv 0 0 0\nv 1 0 0\nl 1 2\n", "no triangles"},
        {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index"},
        {"cut.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[", "line 1 of its JSON"},
        {"model.fbx", "anything", ".3ds, .ase, .obj, .gltf or .glb"}};
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(model_load(test_write(cases[i][0], cases[i][1]).text, &error));
        assert_contains(error.text, cases[i][0]);
        assert_contains(error.text, cases[i][2]);
    }
    assert_null(model_load(test_path("absent.3ds").text, &error));
    assert_contains(error.text, "No such file");
}

TEST(a_model_without_normals_is_smooth_across_gentle_edges_and_creased_at_sharp_ones) {
    /* A roof that bends by 23 degrees at its ridge, and a wall under one of its eaves. */
    Path path = test_write("roof.obj", "v -5 0 0\nv 0 1 0\nv 0 1 -1\nv 5 0 0\nv 5 -1 0\n"
                                       "f 1 2 3\nf 2 4 3\nf 2 5 4\n");
    Error problem;
    Model *model = model_load(path.text, &problem);
    assert_ok(model, problem);
    const Mesh *mesh = &model->pieces.items[0].mesh;
    const Vertex *vertices = mesh->vertices.items;
    const uint32_t *corners = mesh->indices.items;
    assert_int_equal(mesh->vertices.count, 7);
    assert_near(vertices[corners[0]].normal.z, 5 / sqrt(26), 1e-3);
    assert_near(vertices[corners[1]].normal.z, 1, 1e-3);
    assert_near(vertices[corners[6]].normal.x, 1, 1e-3);
    model_free(model);
}

TEST(a_model_past_the_limit_is_refused_before_it_is_worked_on) {
    enum { CORNERS = 1002 }; /* of a face of 1,000 triangles */
    Buffer text = {0}, face = {0};
    buffer_printf(&text, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (int i = 0; i < CORNERS; i++)
        buffer_printf(&face, " %d", i % 3 + 1);
    for (int i = 0; i < LIMIT_MODEL_TRIANGLES / (CORNERS - 2); i++)
        buffer_printf(&text, "f%s\n", buffer_text(&face));
    Error error;
    assert_null(model_load(test_write("vast.obj", buffer_text(&text)).text, &error));
    assert_contains(error.text, "limit of 2000000 triangles");
    buffer_free(&text);
    buffer_free(&face);
}

/* Each is only the header of a PNG of 8192 x 8192. */
TEST(so_is_one_whose_images_would_not_fit_in_memory) {
    enum { IMAGES = 9 };
    Buffer images = {0}, textures = {0}, materials = {0}, primitives = {0}, text = {0};
    for (int i = 0; i < IMAGES; i++) {
        const char *comma = i ? "," : "";
        buffer_printf(&images, "%s{'uri':'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAIAAAACAA'}",
                      comma);
        buffer_printf(&textures, "%s{'source':%d}", comma, i);
        buffer_printf(&materials, "%s{'emissiveTexture':{'index':%d}}", comma, i);
        buffer_printf(&primitives, "%s{'attributes':{'POSITION':0},'material':%d}", comma, i);
    }
    write_animation();
    buffer_printf(&text,
                  "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
                  "'nodes':[{'mesh':0}],'buffers':[{'uri':'lift.bin','byteLength':100}],"
                  "'bufferViews':[{'buffer':0,'byteLength':100}],"
                  "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"
                  "'images':[%s],'textures':[%s],'materials':[%s],'meshes':[{'primitives':[%s]}]}",
                  buffer_text(&images), buffer_text(&textures), buffer_text(&materials),
                  buffer_text(&primitives));
    Error error;
    assert_null(model_load(write_json("gallery.gltf", buffer_text(&text)).text, &error));
    assert_contains(error.text, "its images come to more than the limit");
    Buffer *buffers[] = {&images, &textures, &materials, &primitives, &text};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_model_without_normals_is_smooth_across_gentle_edges_and_creased_at_sharp_ones),
        cmocka_unit_test(an_obj_keeps_its_parts_materials_and_coordinates),
        cmocka_unit_test(levels_of_detail_are_read_from_the_file),
        cmocka_unit_test(levels_of_detail_are_generated_at_65_and_25_percent),
        cmocka_unit_test(keyframes_are_blended_at_a_steady_rate_and_loop),
        cmocka_unit_test(a_broken_model_is_refused_with_its_name_and_the_cause),
        cmocka_unit_test(a_model_past_the_limit_is_refused_before_it_is_worked_on),
        cmocka_unit_test(so_is_one_whose_images_would_not_fit_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
