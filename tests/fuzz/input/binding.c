/* The text of a key or control binding. */
#include <assert.h>

#include "client/input/devices.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_append(&text, data, size);
    Binding binding, again;
    Error error;
    if (binding_parse(buffer_text(&text), &binding, &error)) {
        bool reads_back = binding_parse(binding_format(&binding).text, &again, &error);
        assert(reads_back && again.kind == binding.kind && again.index == binding.index);
        Device device = {.guid = binding.guid};
        float travel = devices_travel(&(Devices){.plugged = {&device, 1}}, &binding);
        assert(travel == 0);
        binding_label(&binding);
    }
    buffer_free(&text);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    static const char *const samples[] = {
        "key Left Shift",
        "pad leftx-",
        "pad paddle4",
        "device 0300000012340000abcd000000000000 axis 31 32767 -32768",
        "device 0300000012340000abcd000000000000 button 127",
        "device 0300000012340000abcd000000000000 hat 3 8"};
    if (index < COUNT_OF(samples))
        buffer_printf(sample, "%s", samples[index]);
    return index < COUNT_OF(samples);
}
