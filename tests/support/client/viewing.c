#include "tests/support/client/viewing.h"

#include "tests/support/test.h"

static Viewing viewing;
static Image pictures[16];
static int picture_count;

static void forget_pictures(void) {
    while (picture_count > 0)
        image_free(&pictures[--picture_count]);
}

int viewing_open(void **state) {
    (void)state;
    viewing.studio = studio_open(320, 180);
    return 0;
}

int viewing_close(void **state) {
    (void)state;
    forget_pictures();
    studio_close(viewing.studio);
    return 0;
}

Viewing *viewing_load(Exhibit exhibit) {
    forget_pictures();
    viewing.exhibit = exhibit;
    exhibit_load(viewing.studio, &viewing.exhibit);
    return &viewing;
}

Viewing *viewing_compare(const char *name) {
    viewing_load(*exhibit_find(name));
    viewing.off = viewing_shoot(viewing.exhibit.off);
    viewing.on = viewing_shoot(viewing.exhibit.on);
    return &viewing;
}

Image *viewing_shoot(const char *settings) {
    require(picture_count < COUNT_OF(pictures));
    pictures[picture_count] = exhibit_shoot(viewing.studio, &viewing.exhibit, settings);
    return &pictures[picture_count++];
}

Vec3 color_at(const Image *picture, float x, float y, float z) {
    Viewpoint view = exhibit_view(&viewing.exhibit);
    return studio_probe(viewing.studio, picture, &view, (Vec3){x, y, z});
}

float light_at(const Image *picture, float x, float y, float z) {
    Vec3 color = color_at(picture, x, y, z);
    return (color.x + color.y + color.z) / 3;
}

float change_at(const Image *before, const Image *after, float x, float y, float z) {
    return vec3_distance(color_at(before, x, y, z), color_at(after, x, y, z));
}
