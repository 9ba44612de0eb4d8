/* Models, as far as they are read before assimp has them. The first byte chooses the format. */
#include "client/content/census.h"
#include "tests/support/fuzz.h"

static CensusFormat *const formats[] = {census_gltf, census_ase, census_3ds, census_obj};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    /* With no room to spare, so that a read past the terminator is caught. */
    Buffer file = {memory_alloc(size, 1), size - 1, size};
    memcpy(file.data, data + 1, file.size);
    Error error;
    census_file(formats[data[0] % COUNT_OF(formats)], &file, &error);
    buffer_free(&file);
    return 0;
}

#define SAMPLE(text)                                                                               \
    { (const uint8_t *)(text), sizeof(text) - 1 }

bool fuzz_sample(int index, Buffer *sample) {
    static const Bytes samples[] = {
        SAMPLE("\0{\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"children\":[1]},{\"mesh\":0}],"
               "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":0,"
               "\"targets\":[{\"NORMAL\":0}]}]}],\"accessors\":[{\"count\":3}],\"animations\":[{"
               "\"channels\":[{\"sampler\":0}],\"samplers\":[{\"input\":0,\"output\":0}]}]}"),
        SAMPLE("\0glTF\1\0\0\0\0\0\0\0\xff\0\0\0\0\0\0\0{\"meshes\":{\"m\":{\"primitives\":[{}]}},"
               "\"nodes\":{\"a\":{\"children\":[\"b\"],\"meshes\":[\"m\"]},\"b\":{}}}"),
        SAMPLE("\1*GEOMOBJECT {\n*NODE_NAME \"a\"\n*MESH { *MESH_NUMFACES 1 } }\n"
               "*HELPEROBJECT {\n*NODE_NAME \"b\"\n*NODE_PARENT \"a\"\n}\n"),
        SAMPLE("\2MM\x2e\0\0\0==\x0e\0\0\0\0\x40\x08\0\0\0a\0\0\xb0\x1a\0\0\0\2\xb0\x14\0\0\0"
               "\x10\xb0\x0e\0\0\0a\0\0\0\0\0\xff\xff"),
        SAMPLE("\3v 0 0 0\r\no a\r\nf 1 1 1\n g b\ng b"),
    };
    if (index < COUNT_OF(samples))
        buffer_append(sample, samples[index].data, samples[index].size);
    return index < COUNT_OF(samples);
}
