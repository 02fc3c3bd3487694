#pragma once

#include "core/operations/Workspace.h"
#include "core/report/Document.h"
#include "core/review/CompanyReview.h"

namespace tickmark {

/// A company's planning and findings; the defaults where nothing has been recorded.
[[nodiscard]] Engagement engagementOf(const Project& project, const QString& company);

/// A company's present name, from any that it has had, spelt as loosely as an import allows.
Result<QString> findCompany(const Dataset& data, const QString& company);
/// The review of a company in `year`, or else in its latest.
Result<ReviewPtr> reviewCompany(const Project& project, const QString& company, std::optional<int> year = {});

/// Applies `change` to the engagement as the file holds it at that moment, so edits in quick succession add
/// up.
[[nodiscard]] Edit editEngagement(const QString& title, const QString& company,
                                  std::function<void(Engagement&)> change);

/// Types figures, by line item, into the year under review. A missing one becomes unknown.
Result<Edit> typeFacts(const CompanyReview& review, const std::map<QString, double>& facts,
                       const QString& source);

/// The catalogue as saveFormula() would leave it. On failure `fault`, if given, receives the text to blame.
Result<Catalogue> catalogueWith(const Catalogue& catalogue, const Indicator& formula,
                                TextSpan* fault = nullptr);
/// Adds one of the user's formulas, or replaces the one with the same id.
[[nodiscard]] Edit saveFormula(const Indicator& formula);
/// Fails while another formula uses it.
[[nodiscard]] Edit removeFormula(const QString& id);

/// What the editor shows for a formula that is not saved yet.
struct FormulaPreview
{
    std::optional<Error> error;
    TextSpan fault; ///< The text to blame for the error, if it lies in the formula.
    Table values;   ///< By year, with the figures filled in or the reason for a gap.
};

/// Tries a formula on the company of a review. A peer function reads the whole panel, so call it on a worker.
[[nodiscard]] FormulaPreview previewFormula(const Project& project, const CompanyReview& review,
                                            const Indicator& formula, Progress progress = {});

/// An id made from a formula's name, which the catalogue does not hold yet.
[[nodiscard]] QString freeFormulaId(const QString& name, const Catalogue& catalogue);

} // namespace tickmark
