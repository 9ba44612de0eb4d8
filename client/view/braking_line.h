/* The braking line: arrows on the road along the racing line. */
#pragma once

#include "client/render/stage.h"
#include "common/ai/racing_line.h"
#include "common/frame/moment.h"

/* Draws it ahead of a car: red where the car is going too fast to make the corner, amber where it
 * will have to brake, and faint green elsewhere. */
void braking_line_draw(Stage *stage, const RacingLine *line, const CarView *car);
