/* Asks OpenGL how much of something was not hidden. The answer comes a frame or two later. */
#pragma once

#include <epoxy/gl.h>
#include <stdbool.h>

/* All zero is a fine start. */
typedef struct {
    GLuint query;
    bool is_pending; /* clear it to forget the question */
} SampleCount;

/* Counts the samples drawn between these two. Only one count can be open at a time. */
void sample_count_begin(SampleCount *count);
void sample_count_end(SampleCount *count);
/* False if none is pending, or if it is not ready and the caller will not wait. */
bool sample_count_take(SampleCount *count, bool wait, GLuint *samples);
void sample_count_free(SampleCount *count);
