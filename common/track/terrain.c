/* Reading a height map between its nodes. */
#include "common/track/index.h"

float terrain_slope(const Terrain *terrain, Vec2 position, Vec2 *slope) {
    float per_m = 1 / terrain->spacing_m;
    Vec2 wanted = vec2_scale(vec2_sub(position, terrain->origin), per_m);
    Vec2 node = {clampf(wanted.x, 0, (float)(terrain->columns - 1)),
                 clampf(wanted.y, 0, (float)(terrain->rows - 1))};
    int column = mini((int)node.x, terrain->columns - 2),
        row = mini((int)node.y, terrain->rows - 2);
    float u = node.x - (float)column, v = node.y - (float)row;
    const float *south = &terrain->heights[row * terrain->columns + column];
    const float *north = south + terrain->columns;
    float south_m = lerpf(south[0], south[1], u), north_m = lerpf(north[0], north[1], u);
    slope->x = node.x == wanted.x ? lerpf(south[1] - south[0], north[1] - north[0], v) * per_m : 0;
    slope->y = node.y == wanted.y ? (north_m - south_m) * per_m : 0;
    return lerpf(south_m, north_m, v);
}

float terrain_height(const Terrain *terrain, Vec2 position) {
    Vec2 slope;
    return terrain_slope(terrain, position, &slope);
}
