/* The two chains of barriers. Each follows the outer limit of the run-off, except inside a tight
 * corner, where that limit is squeezed against the road and the barrier cuts across instead. */
#include "common/track/draft.h"

#define TOLERANCE_M 0.04f

enum { MAX_SAMPLES_IN_BARRIER = 8 };

static const float barrier_heights_m[BARRIER_KIND_COUNT] = {
    [BARRIER_RAIL] = 0.95f, [BARRIER_TYRES] = 1.0f, [BARRIER_WALL] = 1.05f};

/* One for each sample. */
typedef struct {
    Vec3 foot;
    BarrierKind kind;
} Post;

typedef struct {
    const Draft *draft;
    Side side;
    Post *posts;
} Chain;

static Post *post_at(const Chain *chain, int index) {
    const Track *track = chain->draft->track;
    return &chain->posts[track_sample(track, index) - track->samples];
}

/* Whether a place is outside the run-off of every stretch but the one round `apex`. */
static bool is_spare_ground(const Track *track, Vec2 place, int apex, int reach) {
    CellSearch search = road_search(track, place, 40);
    for (int i; cell_search_next(&search, &i);) {
        const RoadSample *sample = &track->samples[i];
        Vec2 apart = vec2_sub(place, vec3_xy(sample->position));
        if (samples_apart(track, i, apex) > reach &&
            vec2_length(apart) < road_side(sample, vec2_cross(sample->direction, apart))->runoff_m)
            return false;
    }
    return true;
}

static bool may_cut(const Chain *chain, int apex, int reach) {
    const Track *track = chain->draft->track;
    Vec2 from = vec3_xy(post_at(chain, apex - reach)->foot);
    Vec2 across = vec2_sub(vec3_xy(post_at(chain, apex + reach)->foot), from);
    if (vec2_length(across) < 1)
        return false;
    for (int i = 1; i < 2 * reach; i++) {
        Vec2 post = vec3_xy(post_at(chain, apex - reach + i)->foot);
        bool gives_room = side_sign(chain->side) * vec2_cross(across, vec2_sub(post, from)) <= 0;
        Vec2 moved = vec2_add_scaled(from, across, (float)i / (float)(2 * reach));
        if (!gives_room || track_sample(track, apex - reach + i)->bridge ||
            !is_spare_ground(track, moved, apex, reach + 8))
            return false;
    }
    return true;
}

/* Positive where the barrier juts out towards the road, and negative where it has a hollow. */
static float jut_at(const Chain *chain, int index) {
    Vec3 foot = post_at(chain, index)->foot;
    return side_sign(chain->side) *
           vec2_cross(vec3_xy(vec3_sub(foot, post_at(chain, index - 1)->foot)),
                      vec3_xy(vec3_sub(post_at(chain, index + 1)->foot, foot)));
}

static void ease_post(Chain *chain, int index) {
    Vec3 between =
        vec3_lerp(post_at(chain, index - 1)->foot, post_at(chain, index + 1)->foot, 0.5f);
    post_at(chain, index)->foot = vec3_lerp(post_at(chain, index)->foot, between, 0.6f);
}

static void round_off(Chain *chain, int centre) {
    for (int pass = 0; pass < 4; pass++)
        for (int i = centre - 2; i <= centre + 2; i++)
            if (jut_at(chain, i) > 0)
                ease_post(chain, i);
}

/* Inside a tight corner the posts bunch up, and the least hollow between them would snag a car. */
static void fill_hollows(Chain *chain, const Corner *corner) {
    for (int pass = 0; pass < 12 && corner->radius_m <= BARRIER_CUT_RADIUS_M; pass++)
        for (int i = corner->turn_in; i <= corner->exit; i++) {
            const RoadSide *side = &track_sample(chain->draft->track, i)->sides[chain->side];
            if (jut_at(chain, i) < 0 && side->runoff_m - side->kerb_m > 1)
                ease_post(chain, i);
        }
}

static void cut_corner(Chain *chain, const Corner *corner) {
    const Track *track = chain->draft->track;
    int apex = corner->apex % track->sample_count;
    const RoadSide *side = &track->samples[apex].sides[chain->side];
    float lacking_m = chain->draft->spec->runoff_m - (side->runoff_m - side->edge_m);
    if (lacking_m < 0.5f || corner->radius_m > BARRIER_CUT_RADIUS_M)
        return;
    int reach = samples_in(minf(BARRIER_CUT_M, 10 + 3 * lacking_m));
    while (reach > 1 && !may_cut(chain, apex, reach))
        reach--;
    if (reach == 1)
        return;
    Vec3 from = post_at(chain, apex - reach)->foot, to = post_at(chain, apex + reach)->foot;
    for (int i = 1; i < 2 * reach; i++)
        post_at(chain, apex - reach + i)->foot = vec3_lerp(from, to, (float)i / (float)(2 * reach));
    round_off(chain, apex - reach);
    round_off(chain, apex + reach);
}

static void raise_posts(Chain *chain) {
    const Draft *draft = chain->draft;
    const Track *track = draft->track;
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *sample = &track->samples[i];
        const RoadSide *side = &sample->sides[chain->side];
        bool walled = side->runoff == SURFACE_ASPHALT;
        Vec2 place = road_beside(sample, side_sign(chain->side) * side->runoff_m);
        chain->posts[i] = (Post){vec3_from_xy(place, 0), walled ? BARRIER_WALL : BARRIER_RAIL};
    }
    for (int i = 0; i < draft->corners.count; i++) {
        const Corner *corner = &draft->corners.items[i];
        if (corner->inside == chain->side) {
            fill_hollows(chain, corner);
            cut_corner(chain, corner);
        } else if (corner_needs_braking(corner)) {
            for (int post = corner->turn_in; post <= corner->exit + samples_in(8); post++)
                if (!track_sample(track, post)->bridge)
                    post_at(chain, post)->kind = BARRIER_TYRES;
        }
    }
    for (int i = 0; i < track->sample_count; i++) {
        const RoadSample *sample = &track->samples[i];
        Vec3 *foot = &chain->posts[i].foot;
        float offset_m = side_sign(chain->side) * sample->sides[chain->side].runoff_m;
        foot->z = sample->bridge ? sample->position.z + sample->bank * offset_m
                                 : terrain_height(&track->terrain, vec3_xy(*foot));
    }
}

/* Whether one straight barrier can stand for the posts from `first` to `last`. */
static bool is_straight(const Chain *chain, int first, int last) {
    Vec3 from = post_at(chain, first)->foot;
    Vec3 along = vec3_normalize(vec3_sub(post_at(chain, last)->foot, from));
    for (int i = first + 1; i < last; i++) {
        const Post *post = post_at(chain, i);
        if (post->kind != post_at(chain, first)->kind ||
            vec3_length(vec3_cross(along, vec3_sub(post->foot, from))) > TOLERANCE_M)
            return false;
    }
    return true;
}

static bool is_too_short(const Chain *chain, int first, int last) {
    return vec2_distance(vec3_xy(post_at(chain, first)->foot),
                         vec3_xy(post_at(chain, last)->foot)) < 0.3f;
}

static void join_posts(const Chain *chain, Track *track) {
    int count = track->sample_count;
    for (int first = 0, last; first < count; first = last) {
        last = first + 1;
        while (last < count &&
               (is_too_short(chain, first, last) || is_too_short(chain, last, count) ||
                (last - first < MAX_SAMPLES_IN_BARRIER && is_straight(chain, first, last + 1))))
            last++;
        const Post *post = &chain->posts[first];
        track->barriers[track->barrier_count++] =
            (Barrier){.from = post->foot,
                      .to = post_at(chain, last)->foot,
                      .height_m = barrier_heights_m[post->kind],
                      .kind = post->kind,
                      .side = chain->side};
    }
}

void barriers_build(Draft *draft) {
    Track *track = draft->track;
    track->barriers = memory_alloc(SIDE_COUNT * (size_t)track->sample_count, sizeof(Barrier));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Chain chain = {draft, side, memory_alloc((size_t)track->sample_count, sizeof(Post))};
        raise_posts(&chain);
        join_posts(&chain, track);
        free(chain.posts);
    }
}
