// Highway compiles this file once for each instruction set, and picks among them at run time.
#include "core/learning/Dense.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learning/Kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace tickmark::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, Dense::padding / 2>;

/// Two vectors of rows by four outputs: eight sums under way hide the latency of each.
void multiplyKernel(const Dense& x, const float* weights, int count, Dense& out)
{
    const Floats tag;
    const int lanes = int(hn::Lanes(tag));
    const ptrdiff_t width = x.columns();
    for (int output = 0; output < count; output += 4) {
        const auto clamped = [&](int step) { return std::min(output + step, count - 1); };
        const float* w0 = weights + width * clamped(0);
        const float* w1 = weights + width * clamped(1);
        const float* w2 = weights + width * clamped(2);
        const float* w3 = weights + width * clamped(3);
        for (int row = 0; row < x.stride(); row += 2 * lanes) {
            auto a0 = hn::Zero(tag), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
            const float* values = x.column(0) + row;
            for (int column = 0; column < width; ++column, values += x.stride()) {
                const auto a = hn::LoadU(tag, values);
                const auto b = hn::LoadU(tag, values + lanes);
                a0 = hn::MulAdd(a, hn::Set(tag, w0[column]), a0);
                b0 = hn::MulAdd(b, hn::Set(tag, w0[column]), b0);
                a1 = hn::MulAdd(a, hn::Set(tag, w1[column]), a1);
                b1 = hn::MulAdd(b, hn::Set(tag, w1[column]), b1);
                a2 = hn::MulAdd(a, hn::Set(tag, w2[column]), a2);
                b2 = hn::MulAdd(b, hn::Set(tag, w2[column]), b2);
                a3 = hn::MulAdd(a, hn::Set(tag, w3[column]), a3);
                b3 = hn::MulAdd(b, hn::Set(tag, w3[column]), b3);
            }
            hn::StoreU(a0, tag, out.column(clamped(0)) + row);
            hn::StoreU(b0, tag, out.column(clamped(0)) + row + lanes);
            hn::StoreU(a1, tag, out.column(clamped(1)) + row);
            hn::StoreU(b1, tag, out.column(clamped(1)) + row + lanes);
            hn::StoreU(a2, tag, out.column(clamped(2)) + row);
            hn::StoreU(b2, tag, out.column(clamped(2)) + row + lanes);
            hn::StoreU(a3, tag, out.column(clamped(3)) + row);
            hn::StoreU(b3, tag, out.column(clamped(3)) + row + lanes);
        }
    }
}

void crossProductsKernel(const Dense& a, int count, const Dense& b, float* out)
{
    const Floats tag;
    const int lanes = int(hn::Lanes(tag));
    const int width = b.columns();
    for (int first = 0; first < width; first += 4) {
        const auto clamped = [&](int step) { return std::min(first + step, width - 1); };
        const float* b0 = b.column(clamped(0));
        const float* b1 = b.column(clamped(1));
        const float* b2 = b.column(clamped(2));
        const float* b3 = b.column(clamped(3));
        for (int index = 0; index < count; ++index) {
            const float* column = a.column(index);
            auto s0 = hn::Zero(tag), s1 = s0, s2 = s0, s3 = s0;
            for (int row = 0; row < b.stride(); row += lanes) {
                const auto value = hn::LoadU(tag, column + row);
                s0 = hn::MulAdd(value, hn::LoadU(tag, b0 + row), s0);
                s1 = hn::MulAdd(value, hn::LoadU(tag, b1 + row), s1);
                s2 = hn::MulAdd(value, hn::LoadU(tag, b2 + row), s2);
                s3 = hn::MulAdd(value, hn::LoadU(tag, b3 + row), s3);
            }
            float* sums = out + ptrdiff_t(index) * width;
            sums[clamped(0)] = hn::GetLane(hn::SumOfLanes(tag, s0));
            sums[clamped(1)] = hn::GetLane(hn::SumOfLanes(tag, s1));
            sums[clamped(2)] = hn::GetLane(hn::SumOfLanes(tag, s2));
            sums[clamped(3)] = hn::GetLane(hn::SumOfLanes(tag, s3));
        }
    }
}

// Exponents are held within this, as denormal numbers are many times slower.
constexpr float exponentLimit = 40;

void sigmoidKernel(Dense& x, int count)
{
    const Floats tag;
    const auto one = hn::Set(tag, 1);
    const auto limit = hn::Set(tag, exponentLimit);
    for (float* values = x.column(0); values != x.column(count); values += hn::Lanes(tag)) {
        const auto margin = hn::Min(hn::Max(hn::LoadU(tag, values), hn::Neg(limit)), limit);
        hn::StoreU(hn::Div(one, hn::Add(one, hn::Exp(tag, hn::Neg(margin)))), tag, values);
    }
}

void decayKernel(Dense& x, int count)
{
    const Floats tag;
    const auto floor = hn::Set(tag, -exponentLimit);
    for (float* values = x.column(0); values != x.column(count); values += hn::Lanes(tag))
        hn::StoreU(hn::Exp(tag, hn::Min(hn::Max(hn::LoadU(tag, values), floor), hn::Zero(tag))), tag, values);
}

} // namespace tickmark::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickmark {

HWY_EXPORT(multiplyKernel);
HWY_EXPORT(crossProductsKernel);
HWY_EXPORT(sigmoidKernel);
HWY_EXPORT(decayKernel);

void multiply(const Dense& x, const float* weights, int count, Dense& out)
{
    HWY_DYNAMIC_DISPATCH(multiplyKernel)(x, weights, count, out);
}

void crossProducts(const Dense& a, int count, const Dense& b, float* out)
{
    HWY_DYNAMIC_DISPATCH(crossProductsKernel)(a, count, b, out);
}

void applySigmoid(Dense& x, int count)
{
    HWY_DYNAMIC_DISPATCH(sigmoidKernel)(x, count);
}

void applyDecay(Dense& x, int count)
{
    HWY_DYNAMIC_DISPATCH(decayKernel)(x, count);
}

} // namespace tickmark
#endif
