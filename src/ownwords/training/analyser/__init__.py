"""The learner of the analyser: tags, trees and names."""
