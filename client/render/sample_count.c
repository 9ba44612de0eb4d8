#include "client/render/sample_count.h"

void sample_count_begin(SampleCount *count) {
    if (!count->query)
        glGenQueries(1, &count->query);
    glBeginQuery(GL_SAMPLES_PASSED, count->query);
}

void sample_count_end(SampleCount *count) {
    glEndQuery(GL_SAMPLES_PASSED);
    count->is_pending = true;
}

bool sample_count_take(SampleCount *count, bool wait, GLuint *samples) {
    GLuint ready = wait;
    if (count->is_pending && !wait)
        glGetQueryObjectuiv(count->query, GL_QUERY_RESULT_AVAILABLE, &ready);
    if (!count->is_pending || !ready)
        return false;
    glGetQueryObjectuiv(count->query, GL_QUERY_RESULT, samples);
    count->is_pending = false;
    return true;
}

void sample_count_free(SampleCount *count) {
    glDeleteQueries(1, &count->query);
}
