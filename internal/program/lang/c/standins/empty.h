/* Stands in for a header that a program includes and does not use. */
#ifdef __cplusplus
/* SFML's, which programs open with "using namespace sf". */
namespace sf {}
#endif
