#pragma once

#include "core/review/CompanyReview.h"
#include "ui/Page.h"
#include "ui/widgets/Forms.h"

namespace tickmark {

/// Writes a change to the company's planning or findings, as a step that can be undone.
void saveEngagement(Shell& shell, const ReviewPtr& review, const QString& title,
                    std::function<void(Engagement&)> change);

// Each of these opens a form, and saves what the user confirms.
void editMateriality(Shell& shell, const ReviewPtr& review);
void editBudget(Shell& shell, const ReviewPtr& review);
void pickPeers(Shell& shell, const ReviewPtr& review);
/// Market value, head count and governance facts of the year under review.
void editFacts(Shell& shell, const ReviewPtr& review);
void editFinding(Shell& shell, const ReviewPtr& review, const Finding& finding);
/// The finding that is recorded on a topic, or else a new one.
void editFinding(Shell& shell, const ReviewPtr& review, const QString& topic, int year);
void editCover(Shell& shell, const ReviewPtr& review);
/// One of the user's formulas, or a new one where its id is empty. `saved` is given the id.
void editFormula(Shell& shell, const ReviewPtr& review, const Indicator& formula,
                 std::function<void(const QString&)> saved);

} // namespace tickmark
