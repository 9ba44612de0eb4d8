/* The editor's insides, for the files of this folder alone. */
#pragma once

#include "client/editor/course.h"
#include "client/editor/dialogue.h"
#include "client/editor/editor.h"
#include "client/editor/grid.h"
#include "client/editor/handle.h"
#include "client/editor/pose.h"
#include "client/editor/preview.h"
#include "client/editor/tree.h"

#define COLOUR_SIDE 0x121723ffu /* of the panels */

enum { BAR_HEIGHT = 28, MARGIN = 8 };

typedef enum { TAB_TRACK, TAB_CAR, TAB_GRAPHICS, TAB_COUNT } Tab;

typedef enum {
    TOOL_MOVE,
    TOOL_TURN,
    TOOL_SCALE,
    TOOL_ROAD, /* this and the rest work on the track's marks, in the order of MarkKind */
    TOOL_GATES,
    TOOL_CAMERAS,
    TOOL_COUNT,
} Tool;

/* A press of the left button in the viewport, until it is let go. */
typedef struct {
    bool active, moved;
    int index; /* of the handle that was grasped, or -1 */
    Handle handle;
    Vec2 from;
} Drag;

typedef struct {
    Error text;
    bool is_bad;
    double until_s; /* 0 until it is first shown */
} StatusLine;

struct Editor {
    Renderer *renderer;
    Graphics *graphics;
    Document *documents[TAB_COUNT];
    Tab tab;
    Preview preview;
    uint64_t race_car_physics;
    int graphics_revision;
    double changed_s; /* when the documents last changed, for their drafts */
    int changes;
    Path race_files[2];
    const char *race_track;

    Entity *selected;
    const Entity *selected_top; /* tells which of its appearances is meant */
    bool reveal;                /* the tree is to scroll to it */
    int mark;                   /* the chosen point, checkpoint or camera, or -1 */
    Appearances appearances;
    int listed_revision;

    Tool tool;
    bool snap;
    float reach_m;
    Orbit orbit;
    bool following; /* the race's camera */
    bool unframed;  /* the camera has yet to be placed for this document */
    Eye eye;
    Drag drag;
    Vec2 pointer;

    Tree tree;
    Grid grid;
    bool search_now, rename_now;
    Dialogue dialogue;
    PropertySlot choosing;          /* what the dialogue is for */
    Path pending_path, opening;     /* likewise */
    void (*after_saving)(Editor *); /* what the question about unsaved changes holds up */
    unsigned unsettled_tabs;        /* a bit for each that it has yet to ask about */
    unsigned checked_drafts;        /* a bit for each that has been offered for recovery */
    bool given_up;                  /* the user has chosen not to save */
    Path last_folder;

    StatusLine notice;
    const char *hint; /* for the status bar, in this frame */
    EditorRequest request;
};

static inline Document *editor_document(const Editor *editor) {
    return editor->documents[editor->tab];
}

static inline Scene *editor_scene(const Editor *editor) {
    return editor_document(editor)->scene;
}

static inline Tab editor_tab_for(const Document *document) {
    return scene_first(document->scene, &car_type) ? TAB_CAR : TAB_TRACK;
}

/* The track or the car itself, of which a scene holds one. */
static inline bool is_main_type(const EntityType *type) {
    return type == &track_type || type == &car_type;
}

static inline const Track *editor_track(const Editor *editor) {
    return editor->preview.shown->setup->track;
}

static inline bool editor_uses_marks(const Editor *editor) {
    return editor->tool >= TOOL_ROAD;
}

static inline MarkKind editor_mark_kind(const Editor *editor) {
    return (MarkKind)(editor->tool - TOOL_ROAD);
}

/* state.c */

/* Shows why something was not done. Returns false. */
bool editor_refuse(Editor *editor, const Error *error);
/* Makes a step of what has changed; if that is refused, says why and returns false. */
bool editor_commit(Editor *editor);
/* The same after an edit that went well; otherwise takes it back and shows the error. */
bool editor_finish(Editor *editor, bool ok, const Error *error);

void editor_set_tab(Editor *editor, Tab tab);
void editor_set_tool(Editor *editor, Tool tool);
/* NULL for nothing. `top` is as for appearances_find. */
void editor_select(Editor *editor, Entity *entity, const Entity *top);
/* Lets go of what an edit has removed. */
void editor_check_selection(Editor *editor);

const Appearances *editor_appearances(Editor *editor);
/* That of the selected entity, or NULL. */
const Appearance *editor_selected_place(Editor *editor);
/* The track's marks; `spec` is NULL if the present document has no Track. */
Course editor_course(const Editor *editor);
/* The folder in which the present document's files may lie, or NULL. */
const char *editor_home(const Editor *editor, Path *folder);

/* tree_panel.c and property_panel.c */

void tree_panel_show(Editor *editor, Ui *ui, Rect area);
void property_panel_show(Editor *editor, Ui *ui, Rect area);

/* viewport.c and flight.c */

void viewport_show(Editor *editor, Ui *ui, Rect area, float frame_s);
/* Works the camera, and aims the view and the eye. */
void flight_control(Editor *editor, Ui *ui, Rect area, bool pointed_at, float frame_s);
/* Turns the camera on what is selected, or else on all that there is. */
void flight_frame(Editor *editor);
