/* Small files that would take all of assimp's memory or stack. */
#include "client/content/model.h"
#include "common/base/limits.h"
#include "tests/support/recordings.h"
#include "tests/support/test.h"

/* Frees the contents. */
static void assert_refused(const char *name, Buffer *contents, const char *cause) {
    Error error;
    assert_null(model_load(test_write_bytes(name, buffer_bytes(contents)).text, &error));
    assert_contains(error.text, name);
    assert_contains(error.text, cause);
    buffer_free(contents);
}

/* As both kinds of file. `members` has apostrophes for quotation marks. */
static void assert_gltf_refused(const char *members, const char *cause) {
    Buffer text = {0}, binary = {0};
    buffer_printf(&text, "{'asset':{'version':'2.0'},%s}", members);
    for (char *quote = buffer_text(&text); (quote = strchr(quote, '\''));)
        *quote = '"';
    buffer_printf(&binary, "glTF");
    buffer_put_uint(&binary, 2, 4);
    buffer_put_uint(&binary, 20 + text.size, 4);
    buffer_put_uint(&binary, text.size, 4);
    buffer_printf(&binary, "JSON%s", buffer_text(&text));
    assert_refused("bad.gltf", &text, cause);
    assert_refused("bad.glb", &binary, cause);
}

TEST(gltf_nodes_must_form_trees) {
    static const char *const cases[][2] = {
        {"'nodes':[{'children':[1,1]},{}]", "share children: node \"1\""},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "share children: node \"2\""},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "form a cycle"},
        {"'nodes':{'a':{'children':['a']}}", "cycle: node \"a\""},
        {"'nodes':[{'children':[1,1],'children':[]},{}]", "duplicate object key"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_gltf_refused(cases[i][0], cases[i][1]);
    Buffer chain = {0};
    buffer_printf(&chain, "'nodes':[");
    for (int i = 0; i <= LIMIT_MODEL_DEPTH; i++)
        buffer_printf(&chain, "{'children':[%d]},", i + 1);
    buffer_printf(&chain, "{}]");
    assert_gltf_refused(buffer_text(&chain), "limit of 1024 deep");
    buffer_free(&chain);
}

static void append_list(Buffer *text, const char *before, const char *item, int count) {
    buffer_printf(text, "%s[%s", before, item);
    for (int i = 1; i < count; i++)
        buffer_printf(text, ",%s", item);
    buffer_printf(text, "]");
}

TEST(what_a_gltf_shares_counts_at_each_use) {
    Buffer text = {0};
    append_list(&text, "'nodes':[{'mesh':0}],'meshes':[{'primitives':", "{}", 200);
    append_list(&text, "}],'scenes':[{'nodes':", "0", LIMIT_MODEL_PARTS / 200 + 1);
    buffer_printf(&text, "}]");
    assert_gltf_refused(buffer_text(&text), "limit of 20000 parts");
    text.size = 0;
    append_list(&text, "'accessors':[{'count':1000000}],'meshes':[{'primitives':",
                "{'attributes':{'POSITION':0}}", 65);
    buffer_printf(&text, "}]");
    assert_gltf_refused(buffer_text(&text), "counting shared ones");
    buffer_free(&text);
}

/* Each level is the child of the one before, and has so many nodes of one name. */
static Buffer ase_levels(int levels, int twins) {
    Buffer text = {0};
    buffer_printf(&text, "*3DSMAX_ASCIIEXPORT 200\n");
    for (int i = 0; i < levels * twins; i++)
        buffer_printf(&text, "*HELPEROBJECT {\n*NODE_NAME \"n%d\"\n*NODE_PARENT \"n%d\"\n}\n",
                      i / twins, i / twins - 1);
    return text;
}

TEST(ase_nodes_of_one_name_share_their_children) {
    Buffer text = ase_levels(15, 2);
    assert_refused("twins.ase", &text, "limit of 20000 parts");
    text = ase_levels(LIMIT_MODEL_PARTS - 1, 1);
    assert_refused("deep.ase", &text, "limit of 1024 deep");
    buffer_printf(&text, "*GEOMOBJECT {\n*MESH {\n*MESH_NUMFACES 1000000\n}\n}\n");
    assert_refused("vast.ase", &text, "claims more");
}

static void open_chunk(Buffer *file, int kind, size_t size) {
    buffer_put_uint(file, (uint64_t)kind, 2);
    buffer_put_uint(file, 6 + size, 4);
}

/* Objects and nodes that are all named "a". Each node is the child of the last, or of none. */
static Buffer file_3ds(int objects, int nodes, bool nested) {
    Buffer file = {0};
    open_chunk(&file, 0x4d4d, 12 + 8 * (size_t)objects + 20 * (size_t)nodes);
    open_chunk(&file, 0x3d3d, 8 * (size_t)objects);
    for (int i = 0; i < objects; i++) {
        open_chunk(&file, 0x4000, 2);
        buffer_put_uint(&file, 'a', 2);
    }
    open_chunk(&file, 0xb000, 20 * (size_t)nodes);
    for (int i = 0; i < nodes; i++) {
        open_chunk(&file, 0xb002, 14);
        open_chunk(&file, 0xb010, 8);
        buffer_put_uint(&file, 'a', 6);
        buffer_put_uint(&file, (uint64_t)(nested ? i - 1 : -1), 2);
    }
    return file;
}

TEST(each_3ds_node_draws_every_object_of_its_name) {
    Buffer file = file_3ds(10, LIMIT_MODEL_PARTS / 10 + 1, false);
    assert_refused("twins.3ds", &file, "limit of 20000 parts");
    file = file_3ds(1, LIMIT_MODEL_PARTS, true);
    assert_refused("deep.3ds", &file, "limit of 1024 deep");
}

TEST(an_obj_may_name_few_groups_often_but_not_too_many) {
    Buffer text = {0};
    buffer_printf(&text, "v 0 0 0\nv 1 0 0\nv 0 1 0\ng a\nf 1 2 3\n");
    for (int i = 0; i <= LIMIT_MODEL_PARTS; i++)
        buffer_printf(&text, "g a\n");
    Error error;
    Model *model = model_load(test_write("few.obj", buffer_text(&text)).text, &error);
    assert_ok(model, error);
    model_free(model);
    for (int i = 0; i < LIMIT_MODEL_PARTS; i++)
        buffer_printf(&text, "o part%d\n", i);
    assert_refused("many.obj", &text, "limit of 20000 parts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_nodes_must_form_trees),
        cmocka_unit_test(what_a_gltf_shares_counts_at_each_use),
        cmocka_unit_test(ase_nodes_of_one_name_share_their_children),
        cmocka_unit_test(each_3ds_node_draws_every_object_of_its_name),
        cmocka_unit_test(an_obj_may_name_few_groups_often_but_not_too_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
