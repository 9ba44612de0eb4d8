/* Woods, rocks and buildings, thickest near the road, where they are seen. */
#include "common/track/site.h"

#define WOOD_DEPTH_M 210.0f

enum { MIX = 6 };

typedef struct {
    PropKind trees[MIX]; /* neighbours in the list grow side by side */
    PropKind dwelling;
    float cover;         /* from 0, for bare, to 1 */
    float rocks, bushes; /* their share of what grows in the open */
} Country;

static const Country countries[THEME_COUNT] = {
    [THEME_FOREST] = {{PROP_SPRUCE, PROP_PINE, PROP_OAK, PROP_OAK, PROP_BIRCH, PROP_POPLAR},
                      PROP_HOUSE,
                      0.62f,
                      0.01f,
                      0.1f},
    [THEME_ALPINE] = {{PROP_PINE, PROP_SPRUCE, PROP_SPRUCE, PROP_SPRUCE, PROP_PINE, PROP_BIRCH},
                      PROP_CHALET,
                      0.64f,
                      0.1f,
                      0.03f},
    [THEME_CITY] = {{PROP_PALM, PROP_PALM, PROP_PALM, PROP_PALM, PROP_POPLAR, PROP_OAK},
                    PROP_HOUSE,
                    0.2f,
                    0,
                    0},
};

/* From 0 to 1, changing over about `size_m`. */
static float patchiness(const Site *site, int layer, Vec3 place, float size_m) {
    return 0.5f + 0.5f * noise_at(site->track->seed + 100 + (uint64_t)layer, place.x / size_m,
                                  place.y / size_m, 0, 1);
}

/* Few distinct values pack small. */
static float random_step(Site *site, float low, float step, int steps) {
    return low + step * (float)random_below(&site->random, steps);
}

static bool is_by_water(const Site *site, Vec3 place, float reach_m) {
    for (int i = 0; site->track->has_water && i < 8; i++) {
        Vec2 probe = vec2_add_scaled(vec3_xy(place), vec2_from_angle((float)i * PI / 4), reach_m);
        if (terrain_height(&site->track->terrain, probe) < site->track->water_level_m)
            return true;
    }
    return false;
}

static void try_growing(Site *site, int sample, int side) {
    const Country *country = &countries[site->track->theme];
    float depth = random_between(&site->random, 0, 1), chance = random_between(&site->random, 0, 1);
    Prop prop =
        site_prop_beside(site, PROP_BUSH, sample, side, 6 + WOOD_DEPTH_M * depth * depth * depth);
    prop.position = (Vec3){floorf(prop.position.x), floorf(prop.position.y), 0};
    prop.heading_rad = random_step(site, -3, 0.75f, 8);
    prop.scale = random_step(site, 0.875f, 0.125f, 6) + (depth > 0.6f ? 0.375f : 0);
    /* Shores are kept open, for the water to be seen from the road. */
    bool wooded =
        patchiness(site, 0, prop.position, 110) + 0.2f * (chance - 0.5f) < country->cover &&
        (chance < 0.1f || !is_by_water(site, prop.position, 34));
    if (wooded) {
        float mix =
            patchiness(site, 1, prop.position, 70) + random_between(&site->random, -0.3f, 0.3f);
        prop.model = (int)country->trees[clampi((int)(mix * MIX), 0, MIX - 1)];
    } else if (chance < country->rocks) {
        prop.model = PROP_ROCK;
        prop.scale *= prop.scale;
    } else if (chance > country->rocks + 2 * country->bushes || depth > 0.6f) {
        return;
    }
    site_try(site, prop);
}

static void build_hamlets(Site *site) {
    for (int sample = samples_in(260); sample < site->track->sample_count;
         sample += samples_in(330)) {
        int side = random_below(&site->random, SIDE_COUNT);
        for (int i = 0; i < 4; i++) {
            Prop house =
                site_prop_beside(site, countries[site->track->theme].dwelling,
                                 sample + i * samples_in(20), side, random_step(site, 18, 6, 5));
            house.heading_rad += random_step(site, -0.25f, 0.25f, 3);
            if (site_try(site, house))
                site_reserve(site, vec3_xy(house.position), site_beside(site, sample, side, 4), 4);
        }
    }
}

static void stack_containers(Site *site, Prop prop) {
    const float height_m = 2.6f;
    prop.model = PROP_CONTAINER_A + random_below(&site->random, 3);
    if (!site_try(site, prop))
        return;
    prop = site->props.items[site->props.count - 1];
    for (int more = random_below(&site->random, 3); more > 0; more--) {
        prop.model = PROP_CONTAINER_A + random_below(&site->random, 3);
        prop.position.z += height_m;
        site_put(site, prop);
    }
}

/* Streets are lined with blocks, taller behind; quays with palms, or with cargo. */
static void try_city_lot(Site *site, int sample, int side, int row) {
    static const PropKind blocks[][3] = {{PROP_BUILDING_A, PROP_BUILDING_A, PROP_BUILDING_B},
                                         {PROP_BUILDING_B, PROP_BUILDING_C, PROP_BUILDING_A},
                                         {PROP_BUILDING_C, PROP_BUILDING_B, PROP_BUILDING_C}};
    PropKind kind = blocks[row][random_below(&site->random, 3)];
    Prop prop = site_prop_beside(site, kind, sample, side, 18 + 42 * (float)row);
    prop.scale = random_step(site, 0.875f + 0.125f * (float)row, 0.125f, 3);
    if (!is_by_water(site, prop.position, 55)) {
        site_try(site, prop);
    } else if (patchiness(site, 2, prop.position, 260) > 0.5f && row == 0) {
        prop.model = PROP_WAREHOUSE;
        if (random_below(&site->random, 6) || !site_try(site, prop))
            for (int i = 0; i < 3; i++)
                stack_containers(site,
                                 site_prop_beside(site, kind, sample, side, 6 + 5 * (float)i));
    }
}

static void build_city(Site *site) {
    for (int row = 0; row < 3; row++)
        for (int sample = 0; sample < site->track->sample_count; sample += 3 + 8 * row)
            for (int side = 0; side < SIDE_COUNT; side++)
                try_city_lot(site, sample, side, row);
    for (int sample = 0; sample < site->track->sample_count; sample += samples_in(16)) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Prop palm = site_prop_beside(site, PROP_PALM, sample, side, 4);
            palm.heading_rad = random_step(site, -3, 0.75f, 8);
            if (patchiness(site, 2, palm.position, 260) < 0.5f &&
                !draft_is_by_pits(site->draft, sample))
                site_try(site, palm);
        }
    }
}

void dress_country(Site *site) {
    if (site->track->theme == THEME_CITY) {
        build_city(site);
        return;
    }
    build_hamlets(site);
    for (int side = 0; side < SIDE_COUNT; side++)
        for (int sample = 0; sample < site->track->sample_count; sample++)
            for (int i = 0; i < 2; i++)
                try_growing(site, sample, side);
}
