/* The clock. Only a program's outer loop reads it; everything else is told the time. */
#pragma once

/* Seconds from an arbitrary start, never going back. */
double clock_now_s(void);

/* Sleeps until clock_now_s() reaches `time_s`, or a signal arrives. */
void clock_sleep_until(double time_s);
