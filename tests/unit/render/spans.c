/* Large meshes drawn in parts, and ground drawn without the light map where that holds nothing. */
#include "client/render/spans.h"

#include "client/render/device.h"
#include "common/base/random.h"
#include "tests/support/client/viewing.h"
#include "tests/support/test.h"

static Vec3 random_point(Random *random) {
    float x = random_between(random, -1, 1), y = random_between(random, -1, 1);
    return (Vec3){x, y, random_between(random, -1, 1)};
}

static Mesh scatter_triangles(Random *random, int count) {
    Mesh mesh = {0};
    for (int i = 0; i < count; i++) {
        Vec3 place = vec3_scale(random_point(random), random_below(random, 3) * 40);
        for (int k = 0; k < 3; k++)
            mesh_add_vertex(&mesh, (Vertex){vec3_add(place, random_point(random))});
        mesh_add_triangle(&mesh, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    return mesh;
}

TEST(spans_hold_every_triangle_once_and_within_their_bounds) {
    enum { MOST = 200 };
    Random random = {1};
    for (int count = 1; count < MOST; count++) {
        Mesh mesh = scatter_triangles(&random, count);
        uint32_t sorted[3 * MOST];
        bool seen[3 * MOST] = {0};
        Spans spans = spans_divide(&mesh, sorted);
        int next = 0;
        for (const Span *span = spans.items; span < spans.items + spans.count; span++) {
            assert_int_equal(span->first_index, next);
            for (; next < span->first_index + span->index_count; next++) {
                uint32_t index = sorted[next];
                assert_false(seen[index]);
                seen[index] = true;
                assert_int_equal(index, sorted[next - next % 3] + next % 3);
                assert_near(bounds_distance(span->bounds, mesh.vertices.items[index].position), 0,
                            0);
            }
        }
        assert_int_equal(next, 3 * count);
        free(spans.items);
        mesh_free(&mesh);
    }
}

/* The light map's exhibit, on a floor of many triangles that lies just above its own. */
static Viewing *load_floor(const char *settings) {
    enum { SIDE = 41 };
    Viewing *v = viewing_load(*exhibit_find("light-map"));
    studio_set(v->studio, settings);
    Mesh mesh = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            uint32_t last = mesh_add_vertex(
                &mesh, (Vertex){{x - 15, y - 20, 0.02f}, {0, 0, 1}, {0}, RGBA_WHITE});
            if (x > 0 && y > 0) {
                mesh_add_triangle(&mesh, last - SIDE - 1, last - SIDE, last);
                mesh_add_triangle(&mesh, last - SIDE - 1, last, last - 1);
            }
        }
    Stage *stage = v->studio->stage;
    stage_add_mesh(stage,
                   &(StageMesh){stage_find_material(stage, v->studio->scene, "road"), &mesh});
    mesh_free(&mesh);
    return v;
}

static int largest_difference(const Image *a, const Image *b) {
    int largest = 0;
    for (int i = 0; i < a->width * a->height; i++)
        largest = maxi(largest, maxi(abs(a->pixels[i].r - b->pixels[i].r),
                                     abs(a->pixels[i].g - b->pixels[i].g)));
    return largest;
}

TEST(spans_out_of_view_are_skipped_and_no_pixel_changes) {
    Viewing *v = load_floor("LightMap=off");
    Image *everything = viewing_shoot("Culling=off");
    int all = renderer_statistics(v->studio->renderer).triangles;
    assert_int_equal(largest_difference(everything, viewing_shoot("Culling=on")), 0);
    assert_true(renderer_statistics(v->studio->renderer).triangles < all - 1000);
}

/* Shot before and after an edit. Only a software renderer looks for plain ground. */
static int shoot_floor(const char *settings, bool is_software, Image pictures[2]) {
    Viewing *v = load_floor(settings);
    Device *device = renderer_device(v->studio->renderer);
    bool was_software = device->is_software;
    device->is_software = is_software;
    pictures[0] = exhibit_shoot(v->studio, &v->exhibit, "Filter=bilinear");
    pictures[1] = exhibit_shoot(v->studio, &v->exhibit, "block.Position=3.3");
    viewing_shoot("");
    device->is_software = was_software;
    return renderer_statistics(v->studio->renderer).draw_calls;
}

TEST(plain_ground_looks_as_it_does_with_the_light_map_even_after_an_edit) {
    static const char *const settings[] = {"Quality=low", "Quality=medium AntiAliasing=off"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        Image divided[2], whole[2];
        assert_true(shoot_floor(settings[i], true, divided) >
                    shoot_floor(settings[i], false, whole) + 4);
        assert_true(largest_difference(&whole[0], &whole[1]) > 20);
        for (int k = 0; k < 2; k++) {
            assert_in_range(largest_difference(&divided[k], &whole[k]), 0, 1);
            image_free(&divided[k]);
            image_free(&whole[k]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_hold_every_triangle_once_and_within_their_bounds),
        cmocka_unit_test(spans_out_of_view_are_skipped_and_no_pixel_changes),
        cmocka_unit_test(plain_ground_looks_as_it_does_with_the_light_map_even_after_an_edit),
    };
    return cmocka_run_group_tests(tests, viewing_open, viewing_close);
}
