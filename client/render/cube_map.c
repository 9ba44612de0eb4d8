#include "client/render/cube_map.h"

enum { FACES = 6, SMALL_PX = 128, LARGE_PX = 256 };

#define JUMP_M 50 /* a move this long is a cut, after which no old face is any use */

static void create(CubeMap *cube, int size) {
    glDeleteTextures(1, &cube->texture);
    glGenTextures(1, &cube->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_CUBE_MAP);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube->texture);
    for (int face = 0; face < FACES; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, size, size, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    texture_make_plain(GL_TEXTURE_CUBE_MAP);
}

/* Changes whenever something that the cube might show does. */
static uint64_t hash_scene(const Pass *pass) {
    const Stage *stage = pass->stage;
    uint64_t hash = hash_bytes(HASH_START, &pass->focus, sizeof pass->focus);
    hash = hash_bytes(hash, &stage->revision, sizeof stage->revision);
    for (int i = 0; i < stage->objects[KEPT_FRAME].count; i++)
        hash = hash_bytes(hash, &stage->objects[KEPT_FRAME].items[i].transform, sizeof(Transform));
    return hash;
}

static void draw_face(CubeMap *cube, const Pass *view, int face) {
    static const Vec3 axes[FACES][2] = {{{1, 0, 0}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
                                        {{0, 1, 0}, {0, 0, 1}},  {{0, -1, 0}, {0, 0, -1}},
                                        {{0, 0, 1}, {0, -1, 0}}, {{0, 0, -1}, {0, -1, 0}}};
    int size = cube->depth.format.height;
    target_bind(&cube->depth);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube->texture, 0);
    glDrawBuffer(GL_COLOR_ATTACHMENT0);
    Lens lens =
        lens_create(&(LensOptions){cube->centre, axes[face][0], axes[face][1], .fov_y_deg = 90,
                                   .aspect = 1, .near_m = 0.4f, .far_m = 3000});
    Pass pass = pass_secondary(view, lens, size);
    pass.gather.eye = cube->centre;
    pass.gather.detail = 0.1f;
    pass.gather.reach = size == SMALL_PX ? 0.12f : 0.25f;
    pass.gather.best_level = LOD_LEVELS - 1;
    pass.gather.without_followed = true;
    pass_clear(&pass);
    pass_draw(&pass);
    pass.device->statistics.cube_faces++;
}

void cube_map_update(CubeMap *cube, Pass *pass, bool all) {
    int size = pass->graphics.quality == QUALITY_HIGH ? LARGE_PX : SMALL_PX;
    Vec3 centre = vec3_add_scaled(pass->focus, pass->road.normal, 0.9f);
    bool is_new =
        target_prepare(&cube->depth, (TargetFormat){size, size, .depth = GL_DEPTH24_STENCIL8});
    if (is_new)
        create(cube, size);
    all |= is_new || vec3_distance(centre, cube->centre) > JUMP_M;
    uint64_t hash = hash_scene(pass);
    if (all || hash != cube->scene_hash)
        cube->stale_faces = FACES;
    cube->scene_hash = hash;
    cube->centre = centre;
    for (int drawn = 0; cube->stale_faces > 0 && (all || drawn == 0); drawn++) {
        draw_face(cube, pass, cube->next_face);
        cube->next_face = (cube->next_face + 1) % FACES;
        cube->stale_faces--;
    }
    pass->cube_map = cube->texture;
}

void cube_map_free(CubeMap *cube) {
    glDeleteTextures(1, &cube->texture);
    target_free(&cube->depth);
}
