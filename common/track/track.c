/* Loading a track, and running the stages that build it. */
#include "common/base/file.h"
#include "common/base/text.h"
#include "common/track/circuit.h"
#include "common/track/draft.h"
#include "common/track/sheet.h"

Track *track_allocate(void) {
    Track *track = memory_alloc(1, sizeof(Track));
    track->index = memory_alloc(1, sizeof(TrackIndex));
    return track;
}

void track_free(Track *track) {
    if (!track)
        return;
    cell_grid_free(&track->index->road);
    cell_grid_free(&track->index->obstacles);
    buffer_free(&track->index->stored);
    scene_free(track->scene);
    void *parts[] = {
        track->index, track->samples, track->terrain.heights, track->barriers, track->colliders,
        track->gates, track->props,   track->prop_models,     track->cameras,  track->piers,
        track};
    for (int i = 0; i < COUNT_OF(parts); i++)
        free(parts[i]);
}

static bool find_file(const char *name, Path *path, Error *error) {
    return path_find_content(name, NULL, path) || error_set(error, "%s: no such file", name);
}

static bool read_heights(const Sheet *sheet, Terrain *map, Error *error) {
    map->rows = sheet->rows.count;
    map->columns = map->rows ? sheet->rows.items[0].cells : 0;
    if (map->rows < 2 || map->columns < 2 || (int64_t)map->rows * map->columns > sheet->cells.count)
        return error_set(error, "a height map needs at least 2 rows of 2 heights, all as long");
    map->heights = memory_alloc((size_t)map->rows * (size_t)map->columns, sizeof(float));
    for (int row = 0; row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            double height_m;
            if (!sheet_number(sheet, row, column, &height_m, error))
                return false;
            if (fabs(height_m) > 9000)
                return error_set(error, "line %d: a height must be within 9000 m of 0",
                                 sheet->rows.items[row].line);
            map->heights[(map->rows - 1 - row) * map->columns + column] = (float)height_m;
        }
    }
    return true;
}

static bool build_land(Draft *draft, Error *error) {
    const TerrainSpec *land = &draft->spec->terrain;
    if (!land->height_map[0])
        return landscape_build(draft, NULL, error);
    Terrain map = {land->height_map_origin, land->height_map_spacing_m};
    Path path;
    Buffer file = {0};
    Sheet sheet = {0};
    bool ok = find_file(land->height_map, &path, error) &&
              file_read_text(path.text, SHEET_MAX_BYTES, &file, error) &&
              ((sheet_parse(&sheet, buffer_bytes(&file), LIMIT_IMAGE_PIXELS, error) &&
                read_heights(&sheet, &map, error)) ||
               error_prefix(error, "%s", path.text)) &&
              landscape_build(draft, &map, error);
    free(map.heights);
    sheet_free(&sheet);
    buffer_free(&file);
    return ok;
}

static bool build_road(Draft *draft, Error *error) {
    const TrackSpec *spec = draft->spec;
    if (spec->circuit[0] && spec->points.count)
        return error_set(error, "give a track either points or a Circuit, not both");
    Rows points = spec->points;
    Arena arena = {0};
    Path path;
    bool ok = (!spec->circuit[0] || (find_file(spec->circuit, &path, error) &&
                                     circuit_read(path.text, &points, &arena, error))) &&
              centre_line_build(draft, (const TrackPoint *)points.numbers, points.count, error) &&
              bridges_build(draft, error);
    arena_free(&arena);
    if (ok)
        draft_find_corners(draft);
    return ok && roadside_build(draft, error);
}

static Track *build(const Scene *scene, const Entity *entity, Error *error) {
    Draft draft = {entity->values, track_allocate()};
    text_clean(draft.track->name, sizeof draft.track->name, entity->name, LIMIT_NAME_CHARS);
    draft.track->theme = draft.spec->theme;
    draft.track->seed = (uint32_t)draft.spec->seed;
    Track *track = NULL;
    bool ok = build_road(&draft, error) && build_land(&draft, error) && gates_choose(&draft, error);
    if (ok) {
        roadside_ease_banks(&draft);
        barriers_build(&draft);
    }
    if (ok && scenery_build(&draft, scene, error)) {
        Buffer stored = {0};
        track_store(draft.track, scene, &stored);
        track = track_restore(stored, error);
    }
    free(draft.corners.items);
    track_free(draft.track);
    return track;
}

Track *track_from_scene(const Scene *scene, Error *error) {
    const Entity *entity = scene_next(scene, &track_type, NULL);
    if (!entity) {
        error_format(error, "the scene has no Track");
        return NULL;
    }
    const Entity *second = scene_next(scene, &track_type, entity);
    Track *track = second ? NULL : build(scene, entity, error);
    if (second)
        error_format(error, "a scene may have only one Track");
    if (!track && entity->line)
        entity_blame(second ? second : entity, error);
    return track;
}

Track *track_load(const char *name_or_file, Error *error) {
    Path path;
    if (!path_find_named("tracks", name_or_file, &path, error))
        return NULL;
    Scene *scene = scene_create_content();
    bool is_circuit = !path_has_extension(path.text, ".scene");
    Track *track = NULL;
    if (is_circuit ? circuit_import(scene, path.text, error) != NULL
                   : scene_load(scene, path.text, error)) {
        track = track_from_scene(scene, error);
        if (!track && (is_circuit || !scene_first(scene, &track_type)))
            error_add_context(error, "%s", path.text);
    }
    scene_free(scene);
    return track;
}
