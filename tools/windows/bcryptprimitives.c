// Rust's standard library takes random numbers from bcryptprimitives.dll, which is part of
// Windows 10. Wine 8 lacks it, so the check gives Wine this one. It is never shipped.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
