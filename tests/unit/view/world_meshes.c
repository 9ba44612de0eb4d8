/* What is drawn of a track must be what cars drive on, with no gaps and nothing drawn twice. */
#include "client/view/world_parts.h"
#include "client/view/world_triangulation.h"
#include "common/base/random.h"
#include "common/track/cell_grid.h"
#include "tests/support/test.h"
#include "tests/support/tracks.h"

typedef struct {
    Vec3 corners[3];
} Facet;

typedef ARRAY(Facet) Facets;

static void collect_ground(Finish finish, const Mesh *mesh, void *context) {
    bool is_ground =
        finish <= FINISH_FAR_LAND && finish != FINISH_MARKING && finish != FINISH_CHEQUER;
    for (int i = 0; is_ground && i < mesh->indices.count; i += 3) {
        Facet *facet = ARRAY_PUSH(*(Facets *)context);
        for (int corner = 0; corner < 3; corner++)
            facet->corners[corner] = mesh->vertices.items[mesh->indices.items[i + corner]].position;
    }
}

/* Whether it faces up and lies over or under the place; if so, at what height. */
static bool covers(const Facet *facet, Vec2 place, float *height_m) {
    double total = 0, sum = 0;
    for (int i = 0; i < 3; i++) {
        Vec3 a = facet->corners[(i + 1) % 3], b = facet->corners[(i + 2) % 3];
        double area = ((double)b.x - a.x) * ((double)place.y - a.y) -
                      ((double)b.y - a.y) * ((double)place.x - a.x);
        if (area < 0)
            return false;
        total += area;
        sum += area * facet->corners[i].z;
    }
    *height_m = (float)(sum / total);
    return total > 0;
}

static CellGrid index_facets(const Facets *facets) {
    Box2 *boxes = memory_alloc((size_t)facets->count, sizeof(Box2));
    for (int i = 0; i < facets->count; i++) {
        boxes[i] = BOX2_EMPTY;
        for (int corner = 0; corner < 3; corner++)
            boxes[i] = box2_including(boxes[i], vec3_xy(facets->items[i].corners[corner]));
    }
    CellGrid grid;
    require(cell_grid_build(&grid, boxes, facets->count, 20));
    free(boxes);
    return grid;
}

static void assert_props_are_planted(const Track *track, const float *footings_m,
                                     const Facets *facets, const CellGrid *grid) {
    for (int i = 0; i < track->prop_count; i++) {
        const char *name = track->prop_models[track->props[i].model].name;
        Vec2 place = vec3_xy(track->props[i].position);
        float ground_m = -INFINITY, height_m;
        CellSearch search = cell_search(grid, box2_around(place, 0));
        for (int facet; cell_search_next(&search, &facet);)
            if (covers(&facets->items[facet], place, &height_m))
                ground_m = maxf(ground_m, height_m);
        if (strstr("pine spruce oak birch poplar bush rock", name) &&
            footings_m[i] > ground_m + 0.2f)
            test_fail(__FILE__, __LINE__, "%s: the %s at %.0f, %.0f floats %.1f m up", track->name,
                      name, place.x, place.y, footings_m[i] - ground_m);
    }
}

static void assert_drawn_as_driven(Track *track) {
    Facets facets = {0};
    float *footings_m = memory_alloc((size_t)track->prop_count, sizeof(float));
    world_build_meshes(track, footings_m, collect_ground, &facets);
    CellGrid grid = index_facets(&facets);
    assert_props_are_planted(track, footings_m, &facets, &grid);
    free(footings_m);
    Random random = {1};
    for (int trial = 0; trial < 6000; trial++) {
        float distance_m = random_between(&random, 0, track->length_m);
        Vec3 place = track_point(track, distance_m, random_between(&random, -24, 24));
        TrackPlace at = track_locate(track, place, (int)(distance_m / track->spacing_m));
        Ground ground = track_ground(track, place, at.sample);
        const RoadSample *road = &track->samples[at.sample];
        bool reachable = fabsf(at.offset_m) < road_side(road, at.offset_m)->runoff_m - 0.7f;
        float tolerance_m = ground.on_track || (reachable && road->bridge) ? 0.04f
                            : reachable                                    ? 0.3f
                                                                           : 3,
              height_m;
        int found = 0, anywhere = 0;
        CellSearch search = cell_search(&grid, box2_around(vec3_xy(place), 0));
        for (int i; cell_search_next(&search, &i);) {
            if (covers(&facets.items[i], vec3_xy(place), &height_m)) {
                anywhere++;
                found += fabsf(height_m - ground.height_m) < tolerance_m;
            }
        }
        bool flooded = track->has_water && ground.height_m < track->water_level_m;
        if (reachable ? found != 1
                      : !flooded && (anywhere == 0 || (anywhere > 1 && !road->bridge && found > 1)))
            test_fail(__FILE__, __LINE__, "%s at %.1f, %.1f (offset %.1f): %d of %d surfaces match",
                      track->name, place.x, place.y, at.offset_m, found, anywhere);
    }
    cell_grid_free(&grid);
    free(facets.items);
    track_free(track);
}

static Track *load(const char *name) {
    Error error;
    Track *track = track_load(name, &error);
    assert_ok(track, error);
    return track;
}

TEST(shipped_tracks_are_drawn_as_they_are_driven) {
    assert_drawn_as_driven(load("lakeside"));
    assert_drawn_as_driven(load("alpine"));
    assert_drawn_as_driven(load("harbour"));
}

TEST(so_are_hairpins_neighbouring_straights_and_crossings) {
    static const char *const names[] = {"Norisring", "Spa", "Suzuka"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Path path;
        if (!test_shared(path_format("circuits/tracks/%s.csv", names[i]).text, &path))
            skip();
        assert_drawn_as_driven(load(path.text));
    }
}

TEST(a_kept_edge_survives_points_on_both_sides_of_it) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        Random random = {seed};
        Triangulation mesh = triangulation_create((Vec2){-100, -100}, (Vec2){100, 100});
        int from = triangulation_add(&mesh, (Vec2){-60, 0.5f}),
            to = triangulation_add(&mesh, (Vec2){60, 0.5f});
        for (int i = 0; i < 200; i++) {
            if (i == 30)
                assert_true(triangulation_keep_edge(&mesh, from, to));
            /* Whole numbers put many points in line, and on one circle. */
            float x = (float)(random_below(&random, 41) - 20) * 4;
            triangulation_add(&mesh, (Vec2){x, (float)(random_below(&random, 21) - 10) * 4});
        }
        triangulation_cut_left(&mesh, from, to);
        double area = 0;
        int holes = 0;
        for (int i = 0; i < mesh.triangles.count; i++) {
            const int *corners = mesh.triangles.items[i].corners;
            Vec2 a = mesh.points.items[corners[0]].position;
            area += fabsf(vec2_cross(vec2_sub(mesh.points.items[corners[1]].position, a),
                                     vec2_sub(mesh.points.items[corners[2]].position, a))) /
                    2;
            holes += mesh.triangles.items[i].hole;
        }
        assert_near(area, 200 * 200, 0.01);
        assert_int_equal(holes, 1);
        triangulation_free(&mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_tracks_are_drawn_as_they_are_driven),
        cmocka_unit_test(so_are_hairpins_neighbouring_straights_and_crossings),
        cmocka_unit_test(a_kept_edge_survives_points_on_both_sides_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
