#include "client/render/geometry.h"

#include "client/render/ranking.h"

static bool is_same_mesh(const Mesh *a, const Mesh *b) {
    return a->vertices.count == b->vertices.count && a->indices.count == b->indices.count &&
           memcmp(a->vertices.items, b->vertices.items, a->vertices.count * sizeof(Vertex)) == 0 &&
           memcmp(a->indices.items, b->indices.items, a->indices.count * sizeof(uint32_t)) == 0;
}

/* Brings together the pieces that have the same mesh, and among them those of the same part. */
static Ranking rank_by_likeness(const ModelPiece *pieces, int count) {
    Ranking ranking = {0};
    for (int i = 0; i < count; i++) {
        const Mesh *mesh = &pieces[i].mesh;
        size_t hashed_bytes = count > 1 ? mesh->vertices.count * sizeof(Vertex) : 0;
        uint64_t hash =
            hash_bytes(HASH_START + pieces[i].material, mesh->vertices.items, hashed_bytes);
        if (mesh->indices.count > 0)
            *ARRAY_PUSH(ranking.ranks) = (Rank){hash << 32 | (uint32_t)pieces[i].part, i};
    }
    ranking_sort(&ranking);
    return ranking;
}

Geometry geometry_upload(MeshStore *store, const ModelPiece *pieces, int count, int first_id) {
    Geometry geometry = {.bounds = BOUNDS_EMPTY};
    Ranking ranking = rank_by_likeness(pieces, count);
    const Rank *ranks = ranking.ranks.items;
    Piece piece = {0};
    for (int i = 0; i < ranking.ranks.count; i++) {
        const ModelPiece *source = &pieces[ranks[i].index];
        bool is_new = i == 0 || !is_same_mesh(&source->mesh, &pieces[ranks[i - 1].index].mesh);
        if (is_new) {
            Bounds bounds = mesh_bounds(&source->mesh);
            geometry.bounds = bounds_union(geometry.bounds, bounds);
            piece = (Piece){first_id + ranks[i].index, mesh_store_add(store, &source->mesh),
                            .centre = bounds_centre(bounds)};
        }
        if (is_new || source->part != piece.part || source->material != piece.material) {
            piece.part = source->part;
            piece.material = source->material;
            *ARRAY_PUSH(geometry.pieces) = piece;
        }
        geometry.pieces.items[geometry.pieces.count - 1].levels |= 1u << source->level;
    }
    ranking_free(&ranking);
    return geometry;
}

/* Keeps the farthest point in each of the directions to the surface of a 5 x 5 x 5 lattice, which
 * is stretched to the model's proportions. */
static void find_hull(Geometry *geometry) {
    enum { SIDE = 5, DIRECTIONS = GEOMETRY_HULL_POINTS };
    const Model *model = geometry->model;
    Vec3 size = vec3_sub(model->bounds.high, model->bounds.low), directions[DIRECTIONS];
    Vec3 farthest[DIRECTIONS] = {0};
    float reach[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        int x = i % SIDE - SIDE / 2, y = i / SIDE % SIDE - SIDE / 2, z = i / SIDE / SIDE - SIDE / 2;
        directions[i] = (Vec3){x * size.y * size.z, y * size.x * size.z, z * size.x * size.y};
        reach[i] = -INFINITY;
    }
    for (int i = 0; i < model->pieces.count; i++) {
        const ModelPiece *piece = &model->pieces.items[i];
        for (int j = 0; piece->level == LOD_LEVELS - 1 && j < piece->mesh.vertices.count; j++) {
            Vec3 point = transform_apply(&geometry->rest[piece->part],
                                         piece->mesh.vertices.items[j].position);
            for (int k = 0; k < DIRECTIONS; k++)
                if (vec3_dot(point, directions[k]) > reach[k]) {
                    reach[k] = vec3_dot(point, directions[k]);
                    farthest[k] = point;
                }
        }
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        bool known = false;
        for (int j = 0; j < i; j++)
            known |= vec3_distance(farthest[i], farthest[j]) == 0;
        if (!known)
            *ARRAY_PUSH(geometry->hull) = farthest[i];
    }
}

static Bounds animated_bounds(const Geometry *geometry) {
    enum { SAMPLES = 24 };
    const Model *model = geometry->model;
    Bounds bounds = model->bounds;
    Transform *parts = memory_alloc(model->parts.count, sizeof *parts);
    for (int sample = 0; model->duration_s > 0 && sample < SAMPLES; sample++) {
        geometry_pose(geometry, model->duration_s * sample / SAMPLES, NULL, 0, parts);
        for (int i = 0; i < model->pieces.count; i++) {
            const ModelPiece *piece = &model->pieces.items[i];
            if (piece->level == 0)
                bounds = bounds_union(
                    bounds, bounds_transform(mesh_bounds(&piece->mesh), &parts[piece->part]));
        }
    }
    free(parts);
    return bounds;
}

Geometry geometry_upload_model(MeshStore *store, const Model *model, int first_id) {
    Geometry geometry = geometry_upload(store, model->pieces.items, model->pieces.count, first_id);
    geometry.model = model;
    geometry.rest = memory_alloc(model->parts.count, sizeof *geometry.rest);
    for (int part = 0; part < model->parts.count; part++)
        geometry.rest[part] = model_part_rest(model, part);
    geometry.bounds = animated_bounds(&geometry);
    find_hull(&geometry);
    return geometry;
}

void geometry_free(Geometry *geometry) {
    free(geometry->pieces.items);
    free(geometry->spans.items);
    free(geometry->materials);
    free(geometry->rest);
    free(geometry->hull.items);
}

static void apply_change(Transform *local, const PartChange *change) {
    Transform turn = {mat3_from_quat(quat_normalize(change->turn))};
    *local = transform_mul(local, &turn);
    local->origin = vec3_add(local->origin, change->offset);
    if (change->hidden)
        local->basis = (Mat3){0};
}

void geometry_pose(const Geometry *geometry, double time_s, const PartChange *changes,
                   int change_count, Transform *parts) {
    const Model *model = geometry->model;
    for (int part = 0; part < model->parts.count; part++) {
        Transform local = model_part_local(model, part, time_s);
        for (int i = 0; i < change_count; i++)
            if (changes[i].part == part)
                apply_change(&local, &changes[i]);
        int parent = model->parts.items[part].parent;
        parts[part] = parent < 0 ? local : transform_mul(&parts[parent], &local);
    }
}
