#include "core/metrics/Anova.h"

#include <boost/math/distributions/fisher_f.hpp>

namespace tickmark {

void Anova::test()
{
    std::vector<Moments> filled = groups;
    std::erase_if(filled, [](const Moments& group) { return group.count() == 0; });
    double count = 0;
    double mean = 0;
    double within = 0;
    for (const Moments& group : filled) {
        count += group.count();
        mean += (group.mean() - mean) * (group.count() / count);
        within += group.sumOfSquares();
    }
    double between = 0;
    for (const Moments& group : filled)
        between += group.count() * std::pow(group.mean() - mean, 2);
    const double betweenFreedom = double(filled.size()) - 1;
    const double withinFreedom = count - double(filled.size());
    if (betweenFreedom < 1 || withinFreedom < 1 || between + within <= 0)
        return;
    f = between / betweenFreedom / (std::max(within, 1e-12 * between) / withinFreedom);
    using NoPromotion = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    p = cdf(complement(boost::math::fisher_f_distribution<double, NoPromotion>(betweenFreedom, withinFreedom),
                       f));
}

} // namespace tickmark
