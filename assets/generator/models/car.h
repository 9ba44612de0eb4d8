/* Cars. A style gives the shape; the car's own scene gives its size and where its wheels are. */
#pragma once

#include "assets/generator/models/skin.h"
#include "common/scene/car_types.h"

enum { CURVE_KEYS = 9, BLACK = 0x17181b };

/* Values at even steps from front to back. */
typedef float Curve[CURVE_KEYS];

typedef struct {
    float x, z, chord, half_span; /* x and z are its leading edge */
    float strut_y;
    float end_plate_m;
} Wing;

typedef struct {
    const char *name;
    Curve floor, shoulder,
        spine;   /* heights: of the underside, the wings' tops and the centre line */
    Curve width; /* as a part of the whole */
    float nose_sweep, tail_sweep; /* how far the corners are pulled back */
    float scallop;                /* how deep the doors are hollowed */

    float cabin_front_x, cabin_back_x;
    float cabin_half_width, roof_half_width;
    Curve roof; /* from 0 at the body to 1 at the car's height */
    float windscreen_end, back_window_start, back_window_end; /* as parts of the cabin's length */
    float side_window_back_x, pillar_x;

    const Cut *cuts; /* lights, grilles and vents; ends with one that has no outline */
    float plate_z;   /* of the number on its tail */
    Wing wing;
    bool splitter;

    float tyre_width, rim_part; /* the rim's radius as a part of the wheel's */
    int spokes;
    float spoke_width;
    uint32_t rim_color;
} CarStyle;

typedef struct {
    const CarSpec *spec;
    const CarStyle *style;
} Car;

/* The game changes these, by name, for each car in a race. */
extern const Finish paint, accent, headlight, brakelight;
extern const Finish trim, metal;

/* NULL if there is no style of that name. */
const CarStyle *car_style_find(const char *name);

/* The whole car at the pen's level of detail. The pen is on its body's node. */
void car_draw(Pen pen, const Car *car);

/* The left half of the body and of the cabin, whose context is a Car. u runs from front to back,
 * and v from the bottom up to the centre line. */
SheetFunction car_body_point, car_cabin_point;
/* Where the body's side is at x and z. */
float car_side_y(const Car *car, float x, float z);
/* A curve of the body at x. */
float car_curve_at(const Car *car, const Curve curve, float x);

/* Wing, mirrors, splitter, diffuser and exhausts. */
void car_draw_fittings(Pen pen, const Car *car);
/* These two add nodes of their own. */
void car_draw_wheels(Pen pen, const Car *car);
void car_draw_cockpit(Pen pen, const Car *car, const Patch *cabin);
