// Adding a step or a learner takes one line here.
#include "core/learning/learners/Learners.h"
#include "core/learning/steps/Steps.h"
#include "core/methods/Blend.h"
#include "core/methods/Method.h"
#include "core/text/TextStep.h"

namespace tickmark {

const std::vector<const Step*>& allSteps()
{
    static const std::vector<const Step*> steps{
        &fillStep(),             //
        &scaleStep(),            //
        &rankStep(),             //
        &classDistanceStep(),    //
        &significanceStep(),     //
        &roughSetStep(),         //
        &eliminationStep(),      //
        &smoteStep(),            //
        &undersampleStep(),      //
        &excludeFinancialStep(), //
        &peerDeviationStep(),    //
        &matchStep(),            //
        &textSampleStep(),       //
        &wordSharesStep(),       //
        &interactionsStep(),     //
        &commonWordsStep(),      //
        &tfIdfStep(),            //
        &topicsStep(),           //
    };
    return steps;
}

const std::vector<const Learner*>& allLearners()
{
    static const std::vector<const Learner*> learners{
        &autoLearner(),     //
        &logisticLearner(), //
        &treeLearner(),     //
        &forestLearner(),   //
        &rusBoostLearner(), //
        &svmLearner(),      //
        &networkLearner(),  //
        &sequenceLearner(), //
        &kMeansLearner(),   //
        &utadisLearner(),   //
        &lightGbmLearner(), //
        &xgBoostLearner(),  //
    };
    return learners;
}

} // namespace tickmark
