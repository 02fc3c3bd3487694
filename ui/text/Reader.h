#pragma once

#include "core/operations/LatestJob.h"
#include "core/report/TextViews.h"
#include "ui/Page.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace tickmark {

class TableModel;
class TableView;

/// Shows plain text with its marks, under its note. Nothing in the text is read as markup.
class MarkedTextView : public QWidget
{
public:
    explicit MarkedTextView(const QString& name);

    void present(Result<MarkedText> text);

protected:
    void changeEvent(QEvent* event) override;

private:
    void draw();

    MarkedText m_text;
    QLabel* m_note;
    QPlainTextEdit* m_view;
};

/// A list of documents, and the chosen one with the words of a signal marked.
class DocumentReader : public QWidget
{
public:
    DocumentReader(Shell& shell, bool showsCompanies);

    void setDocuments(DatasetPtr dataset, std::vector<int> indexes);
    /// Lists only the documents that hold the signal's words.
    void setSignal(const WordSignal& signal);

private:
    void filter();
    void list(std::vector<int> indexes);
    void read(int row);

    bool m_showsCompanies;
    DatasetPtr m_dataset;
    std::vector<int> m_all;
    std::vector<int> m_listed;
    WordSignal m_signal;
    LatestJob m_filtering;
    LatestJob m_marking;
    QComboBox* m_signals;
    QLabel* m_count;
    TableView* m_list;
    TableModel* m_model;
    MarkedTextView* m_text;
};

/// The Data page's list of every document.
[[nodiscard]] Page* makeDocumentsTab(Shell& shell);

} // namespace tickmark
