package worker

import "github.com/holdfast-dev/holdfast/internal/protocol"

func (w *Worker) routes() protocol.Table {
	t := protocol.Table{}

	// The bridge's questions about a page.
	protocol.Handle(t, protocol.Generate, w.generate)
	protocol.Handle(t, protocol.Relocate, w.relocate)
	protocol.Handle(t, protocol.Snapshot, w.snapshot)
	protocol.Handle(t, protocol.HighlightSelector, w.highlight)

	// Sessions.
	protocol.Handle(t, protocol.StartPickerSession, w.startAndRemember)
	protocol.Handle(t, protocol.StartPickerSessionForTab, w.startForTab)
	protocol.Handle(t, protocol.PickFromPopup, w.pickFromPopup)
	protocol.Handle(t, protocol.ChooseParent, w.chooseParent)
	protocol.Handle(t, protocol.RetryPickerSession, w.retrySession)
	protocol.Obey(t, protocol.CancelPickerSession, w.cancelSession)
	protocol.Handle(t, protocol.GetSessionState, w.sessionState)

	// From a tab's overlay and picker.
	protocol.Obey(t, protocol.PickerEvent, w.pickerEvent)
	protocol.Obey(t, protocol.SavePicks, w.savePicks)
	protocol.Obey(t, protocol.StartAgent, w.takeSubmission)
	protocol.Obey(t, protocol.ReportPickerError, w.reportPickerError)
	protocol.Handle(t, protocol.CallFrame, w.callFrame)
	protocol.Handle(t, protocol.CallAllFrames, w.callAllFrames)

	// From the browser.
	protocol.Obey(t, protocol.Installed, w.installed)
	protocol.Obey(t, protocol.Command, w.shortcut)
	protocol.Obey(t, protocol.MenuClicked, w.menuClicked)
	protocol.Obey(t, protocol.TabUpdated, w.tabUpdated)
	protocol.Obey(t, protocol.TabRemoved, w.tabRemoved)
	protocol.Obey(t, protocol.PageReleased, w.pageReleased)

	// The popup.
	protocol.Handle(t, protocol.BootstrapPopup, w.bootstrap)
	protocol.Obey(t, protocol.ChangeView, w.takeViewChange)
	protocol.Handle(t, protocol.CheckView, w.checkView)
	protocol.Obey(t, protocol.UseAsParent, w.useAsParent)
	protocol.Obey(t, protocol.ProposeRepair, w.proposeRepair)
	protocol.Obey(t, protocol.ApplyRepair, w.applyRepair)

	// The history.
	protocol.Obey(t, protocol.NameEntry, w.nameEntry)
	protocol.Obey(t, protocol.DeleteEntry, w.deleteEntry)
	protocol.Obey(t, protocol.ClearHistory, w.clearHistory)
	protocol.Obey(t, protocol.RecoverHistory, w.recoverHistory)
	protocol.Handle(t, protocol.ExportHistory, w.exportHistory)
	protocol.Handle(t, protocol.ExportSelectors, w.exportSelectors)
	protocol.Handle(t, protocol.ImportHistory, w.importHistory)

	// Preferences.
	protocol.Obey(t, protocol.SetPreference, w.setPreference)
	protocol.Obey(t, protocol.SaveSettings, w.saveSettings)
	protocol.Obey(t, protocol.AddSite, w.addSite)
	protocol.Obey(t, protocol.RemoveSite, w.removeSite)
	protocol.Obey(t, protocol.RecoverSettings, w.recoverSettings)

	// Tables, and checks on a second page.
	protocol.Obey(t, protocol.MakeTable, w.makeTable)
	protocol.Obey(t, protocol.PickForTable, w.pickForTable)
	protocol.Obey(t, protocol.ChangeTable, w.changeTable)
	protocol.Obey(t, protocol.DiscardTable, w.discardTable)
	protocol.Handle(t, protocol.ExportTable, w.exportTable)
	protocol.Handle(t, protocol.ReadPreviews, w.readPreviews)
	protocol.Obey(t, protocol.StartCheck, w.startCheck)
	protocol.Obey(t, protocol.PickForCheck, w.pickForCheck)
	protocol.Obey(t, protocol.EndCheck, w.endCheck)

	// The backend.
	protocol.Handle(t, protocol.SetBackend, w.setBackend)
	protocol.Handle(t, protocol.InitializeAuth, w.initializeAuth)
	protocol.Handle(t, protocol.SetAPIKey, w.setAPIKey)
	protocol.Handle(t, protocol.SignIn, w.signIn)
	protocol.Handle(t, protocol.SignOut, w.signOut)
	protocol.Handle(t, protocol.GetUsage, w.usage)
	protocol.Obey(t, protocol.CheckAccount, w.checkAccount)
	protocol.Handle(t, protocol.GetConsultation, w.consulted)
	protocol.Handle(t, protocol.GetSent, w.sent)
	protocol.Obey(t, protocol.CancelConsultation, w.cancelConsultation)
	protocol.Handle(t, protocol.SubmitFeedback, w.submitFeedback)
	return t
}
