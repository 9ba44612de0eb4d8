/* Making known what a session comes to: the green light, laps, results and points. */
#pragma once

#include "server/server.h"

/* Reports what the heat's last step brought. */
void outcome_report_step(Server *server);

/* Tells everyone that the heat, whose recording is closed, has ended. If it was `classified`, its
 * results are reported, saved, and counted for the grid or the championship. */
void outcome_announce(Server *server, bool classified);
