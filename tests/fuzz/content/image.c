#include "client/content/image.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Image image;
    Error error;
    if (image_decode((Bytes){data, size}, &image, &error))
        image_free(&image);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
#define SAMPLE(text)                                                                               \
    { (const uint8_t *)(text), sizeof(text) - 1 }
    static const Bytes samples[] = {
        SAMPLE("\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x08\x81\1\2\3\4\1\1\2\3\4\5\6\7\x08"),
        SAMPLE("\0\1\1\0\0\2\0\x18\0\0\0\0\2\0\1\0\x08\0\1\2\3\4\5\6\0\1"),
        SAMPLE("BM\x1e\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\1\0\1\0\1\0\x18\0\1\2\3\0"),
        SAMPLE("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\6\0\0\0\x1f\x15\xc4\x89"),
        SAMPLE(
            "\xff\xd8\xff\xc0\0\x0b\x08\0\1\0\1\1\1\x11\0\xff\xda\0\x08\1\1\0\0\x3f\0\0\xff\xd9"),
    };
    if (index >= (int)(sizeof samples / sizeof *samples))
        return false;
    buffer_append(sample, samples[index].data, samples[index].size);
    return true;
}
