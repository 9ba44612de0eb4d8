#include "tests/support/fuzz.h"

#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "tests/support/test.h"

enum { MUTANTS = 3000 }; /* shared among the samples */

static void mutate(Buffer *input, Random *random) {
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xff, '"', '{', '}', '\n', '-', '9', 'e'};
    if (!input->size)
        return;
    size_t at = (size_t)random_below(random, (int)input->size), rest = input->size - at;
    size_t span = 1 + (size_t)random_below(random, mini((int)rest, 32));
    switch (random_below(random, 6)) {
    case 0:
        input->data[at] ^= (uint8_t)(1 << random_below(random, 8));
        break;
    case 1:
        input->data[at] = edges[random_below(random, COUNT_OF(edges))];
        break;
    case 2:
        input->data[at] = (uint8_t)random_next(random);
        break;
    case 3:
        memmove(input->data + at, input->data + at + span, rest - span);
        input->size -= span;
        break;
    case 4:
        buffer_extend(input, span);
        memmove(input->data + at + span, input->data + at, rest);
        break;
    default:
        input->size = at;
    }
}

/* An allocation of the exact size lets the sanitizer see a read past the end. */
static void feed(const Buffer *input) {
    uint8_t *exact = memory_alloc(input->size, 1);
    if (input->size)
        memcpy(exact, input->data, input->size);
    assert_int_equal(LLVMFuzzerTestOneInput(exact, input->size), 0);
    free(exact);
}

TEST(mutated_samples_do_no_harm) {
    Buffer sample = {0}, mutant = {0};
    Random random = {1};
    int samples = 0;
    while (fuzz_sample(samples, &sample))
        samples++;
    require(samples > 0);
    for (int index = 0; index < samples; index++) {
        sample.size = 0;
        fuzz_sample(index, &sample);
        feed(&sample);
        for (int i = 0; i < MUTANTS / samples; i++) {
            mutant.size = 0;
            buffer_append(&mutant, sample.data, sample.size);
            for (int changes = 1 + random_below(&random, 4); changes > 0; changes--)
                mutate(&mutant, &random);
            feed(&mutant);
        }
    }
    buffer_free(&sample);
    buffer_free(&mutant);
}

static int write_corpus(const char *folder) {
    Buffer sample = {0};
    Error error;
    bool ok = file_make_folder(folder, &error);
    for (int index = 0; ok && fuzz_sample(index, &sample); index++, sample.size = 0)
        ok = file_write(path_format("%s/sample-%d", folder, index).text, buffer_bytes(&sample),
                        &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    buffer_free(&sample);
    return !ok;
}

int main(int argc, char **argv) {
    if (argc > 1)
        return write_corpus(argv[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(mutated_samples_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
