/* The track tools' edits: the marks that a Track's rows make in the world, and adding, moving and
 * removing them. Checkpoints and cameras that are automatic become the track's own at the first
 * edit. Each edit touches the document, and the caller commits it. */
#pragma once

#include "client/editor/document.h"
#include "common/track/track.h"

typedef enum {
    MARK_POINT,
    MARK_CHECKPOINT, /* the first is the start line */
    MARK_CAMERA,
} MarkKind;

typedef struct {
    Document *document;
    TrackSpec *spec;
    const Track *track;  /* as it was last built */
    float built_start_m; /* the spec's start at that time */
} Course;

/* Describes a TrackPoint, with a name and a range for each column. */
extern const EntityType course_point_type;

int course_count(const Course *course, MarkKind kind);
Vec3 course_position(const Course *course, MarkKind kind, int index);

/* With both widths filled in. */
TrackPoint course_point(const Course *course, int index);
/* The level direction to the left of the road at a point. */
Vec3 course_left(const Course *course, int index);
/* Sets a point. Those within `reach_m` along the road follow, less and less, so that a line of
 * close points bends smoothly. */
void course_set_point(const Course *course, int index, TrackPoint wanted, float reach_m);
/* A reach that suits the spacing of the points. */
float course_usual_reach(const TrackSpec *spec);

/* Takes a checkpoint to the place on the lap nearest to `position`, or a camera to that position.
 * Checkpoints stay where they are when the start line moves. */
void course_move(const Course *course, MarkKind kind, int index, Vec3 position);

/* Adds a mark at or near a place on the ground, and returns its index. */
int course_add(const Course *course, MarkKind kind, Vec3 position);
/* Refuses to leave a track with too few. */
bool course_remove(const Course *course, MarkKind kind, int index, Error *error);

/* Replaces the spec's Circuit file with its points, so that they can be edited. */
bool course_take_circuit(const Course *course, Error *error);
