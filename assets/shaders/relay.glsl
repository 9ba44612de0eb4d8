/* On llvmpipe each number that a pixel reads from a uniform costs as much as a pass of flat colour
 * does in all, while a flat input is free. So with RELAYED, the vertices hand on what most pixels
 * need of the uniforms, and the pixels know it by the same names. */

#ifdef RELAYED

VARYING Relay {
    flat vec3 eye, sun_direction, sun_light, sky_light, bounce_light;
    flat float darkness;
    flat vec4 zenith, horizon, glow, light_map_place;
    flat vec4 shadow_axes[3], cascades[3], shadow_texel;
    flat vec4 options, finish;
} relay;

#ifdef VERTEX
void relay_uniforms() {
    relay.eye = eye;
    relay.sun_direction = sun_direction;
    relay.sun_light = sun_light;
    relay.sky_light = sky_light;
    relay.bounce_light = bounce_light;
    relay.darkness = darkness;
    relay.zenith = zenith;
    relay.horizon = horizon;
    relay.glow = glow;
    relay.light_map_place = light_map_place;
    relay.shadow_axes = shadow_axes;
    relay.cascades = cascades;
    relay.shadow_texel = shadow_texel;
    relay.options = options;
    relay.finish = finish;
}
#else
#define eye relay.eye
#define sun_direction relay.sun_direction
#define sun_light relay.sun_light
#define sky_light relay.sky_light
#define bounce_light relay.bounce_light
#define darkness relay.darkness
#define zenith relay.zenith
#define horizon relay.horizon
#define glow relay.glow
#define light_map_place relay.light_map_place
#define shadow_axes relay.shadow_axes
#define cascades relay.cascades
#define shadow_texel relay.shadow_texel
#define options relay.options
#define finish relay.finish
#endif

#endif
